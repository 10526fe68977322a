"""Action sequences: one action a round, one reaction between actions, and risky movement."""

from characters.rules.addons.action_sequences import actions, movement
from characters.rules.chapters import read_rules
from characters.rules.combat.aiming import ACTS
from characters.rules.conditions import conditions_with
from characters.rules.events import FightEnding, Reacting, TurnBegan, TurnEnded
from characters.rules.modules import AddOn
from characters.rules.pools import left_in, set_to
from characters.rules.roles import Role, score
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from sessions.engine.moves import moves_in
from sessions.engine.panels import Card, Offer, Pane, Panel
from sessions.engine.text import counted


def panel(scene: Scene, sheet: Sheet) -> Panel:
    card = Card(
        record=sheet.character,
        icon="footprints",
        title=f"Move {counted(left_in(sheet, movement.MOVE_SCORE), 'pace')}",
        offers=[Offer(movement.set_move, sheet.character, asks=True)],
    )
    return Panel(id="movement", title="Movement", pane=Pane.SHEET, cards=[card])


def manoeuvres(scene: Scene, sheet: Sheet) -> list[Offer]:
    """Return the fighter's buttons. A foe also gets Set Move, because it has no sheet page."""
    fighter = sheet.character
    has_reacted = conditions_with(sheet, actions.REACTED.effect)
    label = "React, and forfeit the next action" if has_reacted else ""
    return [
        Offer(actions.react_move, fighter, label),
        Offer(actions.commit_move, fighter),
        Offer(movement.walk, fighter, asks=True),
        Offer(movement.careful, fighter, asks=True),
        Offer(movement.contested, fighter, asks=True),
        *([Offer(movement.set_move, fighter, asks=True)] if sheet.is_foe else []),
    ]


def _on_fight_ending(play: Play, event: FightEnding) -> None:
    for key in play.scene.sheets:
        actions.clear(play, key, *actions.CONDITIONS)
        set_to(play, key, movement.PACES_TAKEN, 0)


ACTION_SEQUENCES = AddOn(
    id="action-sequences",
    name="Action sequences",
    summary="One reaction between actions, deeds that commit you, and movement that can go wrong.",
    credit="“3eish draft - action sequences”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    keeps=[
        *(each.effect for each in (*actions.CONDITIONS, *movement.MISHAPS)),
        movement.MOVE_SCORE.slug,
        movement.PACES_TAKEN.slug,
    ],
    moves=moves_in(actions, movement),
    panels=[panel],
    manoeuvres=manoeuvres,
    hindrances=dict.fromkeys(ACTS, actions.hindrance),
    tiebreak=lambda scene, sheet: score(scene, sheet, Role.AWARENESS),
    listeners={
        Reacting: actions.on_reacting,
        TurnBegan: actions.on_turn_began,
        TurnEnded: movement.on_turn_ended,
        FightEnding: _on_fight_ending,
    },
)
