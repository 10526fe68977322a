"""What a seat is shown of a sheet: on its page, on paper and through the API."""

from typing import Any

from characters.rules.basics import health, rests, roster
from characters.rules.basics.fight_panel import FightPanel
from characters.rules.creation import drafts
from characters.rules.scene import Scene
from characters.rules.sheet import Character, Sheet
from characters.vitals import Vitals
from sessions.engine.audience import Player, can_see
from sessions.engine.panels import Layout, Offer, Panel, available, prompts_panel
from sessions.engine.play import private_to_player


def sheet_at(scene: Scene, key: str) -> Sheet | None:
    """Neither a foe nor the stash has a sheet to read."""
    found = scene.sheets.get(key)
    return None if found is None or found.is_foe or found.is_stash else found


def sheet_page(scene: Scene, shown: Sheet, player: Player) -> dict[str, Any]:
    character = shown.character
    by_number = [
        Offer(health.hurt, character, "Damage", asks=True),
        Offer(health.heal, character, asks=True),
    ]
    care = [
        *(by_number if scene.rules.shows_hp else []),
        *(Offer(rest, character) for rest in rests.MOVES),
        Offer(health.tend, character, "Tend", asks=True),
    ]
    fate = [
        Offer(roster.reassign, character, asks=True),
        Offer(roster.retire, character),
        Offer(health.declare_dead, character),
        *(
            [Offer(roster.reinstate, scene.table, choices={"character": shown.key})]
            if character.retired
            else []
        ),
    ]
    may_read_notes = can_see(player, private_to_player(scene, character))
    panels = [panel.for_player(player, scene) for panel in scene.rules.panels(scene, shown)]
    return {
        "vitals": Vitals.of(scene, shown, player),
        "notes": character.notes if may_read_notes else "",
        "care": available(care, scene, player),
        "fate": available(fate, scene, player),
        "melee": FightPanel.of(scene, player, shown),
        "successors": _successors(scene, character, player),
        "prompts": prompts_panel(scene, player, about=shown.key),
        "panels": panels,
        "jumps": _jumps(panels),
    }


def _jumps(panels: list[Panel]) -> dict[str, str]:
    """Links down the sheet. Tiles are in view already, and all that is lacking shares one."""
    unlisted = (Layout.TILES, Layout.LACKING)
    listed = {it.id: it.title for it in panels if it.layout not in unlisted and not it.is_bare}
    lacking = [it.id for it in panels if it.layout is Layout.LACKING and it.offers]
    return listed | dict.fromkeys(lacking[:1], "More")


def _successors(scene: Scene, character: Character, player: Player) -> list[Offer]:
    if not (character.dead and character.seat == player.key):
        return []
    return [Offer(move, scene.table) for move in (drafts.random_character, drafts.start_draft)]
