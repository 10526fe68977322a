"""Action sequences: one action a round, one reaction between actions, and risky movement."""

from characters.rules.addons.action_sequences import actions, hazards, movement, panels
from characters.rules.chapters import read_rules
from characters.rules.combat.aiming import ACTS
from characters.rules.events import FightEnding, Reacting, TurnBegan, TurnEnded
from characters.rules.modules import AddOn
from characters.rules.scene import Play


def _on_fight_ending(play: Play, event: FightEnding) -> None:
    for key in play.scene.sheets:
        actions.start_afresh(play, key)
        movement.start_afresh(play, key)


ACTION_SEQUENCES = AddOn(
    id="action-sequences",
    name="Action sequences",
    summary="One reaction between actions, deeds that commit you, and movement that can go wrong.",
    credit="“3eish draft - action sequences”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    keeps=[
        *(
            each.effect
            for each in (*actions.MARKS, hazards.FALLEN, hazards.ENTANGLED, hazards.SINKING)
        ),
        movement.MOVE_SCORE.slug,
        movement.PACES_TAKEN.slug,
    ],
    moves=[*actions.MOVES, *movement.MOVES, *hazards.MOVES],
    panels=[panels.move_score],
    manoeuvres=panels.manoeuvres,
    hindrances=dict.fromkeys(ACTS, actions.hindrance),
    tiebreak=actions.awareness,
    listeners={
        Reacting: actions.on_reacting,
        TurnBegan: actions.on_turn_beginning,
        TurnEnded: movement.on_turn_ending,
        FightEnding: _on_fight_ending,
    },
)
