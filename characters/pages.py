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
    """Return the sheet with this key, unless it is a foe's or the stash, which have no page."""
    found = scene.sheets.get(key)
    return None if found is None or found.is_foe or found.is_stash else found


def sheet_page(scene: Scene, sheet: Sheet, player: Player) -> dict[str, Any]:
    """Return the context of a sheet's page, with only what the player may see and do."""
    character = sheet.character
    hp_offers = [
        Offer(health.hurt, character, "Damage", asks=True),
        Offer(health.heal, character, asks=True),
    ]
    care = [
        *(hp_offers if scene.rules.shows_hp else []),
        *(Offer(rest, character) for rest in rests.MOVES),
        Offer(health.tend, character, "Tend", asks=True),
    ]
    fate = [
        Offer(roster.reassign, character, asks=True),
        Offer(roster.retire, character),
        Offer(health.declare_dead, character),
    ]
    if character.retired:
        fate.append(Offer(roster.reinstate, scene.table, choices={"character": sheet.key}))
    may_read_notes = can_see(player, private_to_player(scene, character))
    panels = [panel.for_player(player, scene) for panel in scene.rules.panels(scene, sheet)]
    return {
        "vitals": Vitals.of(scene, sheet, player),
        "notes": character.notes if may_read_notes else "",
        "care": available(care, scene, player),
        "fate": available(fate, scene, player),
        "melee": FightPanel.of(scene, player, sheet),
        "successors": _new_character_offers(scene, character, player),
        "prompts": prompts_panel(scene, player, about=sheet.key),
        "panels": panels,
        "jumps": _jump_links(panels),
    }


def _jump_links(panels: list[Panel]) -> dict[str, str]:
    """Return links to the panels, by id. Tiles need none, and the empty panels share "More"."""
    unlisted = (Layout.TILES, Layout.LACKING)
    listed = {it.id: it.title for it in panels if it.layout not in unlisted and not it.is_bare}
    lacking = [it.id for it in panels if it.layout is Layout.LACKING and it.offers]
    return listed | dict.fromkeys(lacking[:1], "More")


def _new_character_offers(scene: Scene, character: Character, player: Player) -> list[Offer]:
    if not (character.dead and character.seat == player.key):
        return []
    return [Offer(move, scene.table) for move in (drafts.random_character, drafts.start_draft)]
