"""Careful and contested movement: the checks, and what comes of failing them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from characters.rules.addons.action_sequences.actions import commit, occupy
from characters.rules.combat.aiming import can_act
from characters.rules.combat.moves import in_a_fight
from characters.rules.conditions import conditions_with, end_effect, give_condition
from characters.rules.roles import Role, Trial
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Choice, Input, Number, Option
from sessions.engine.moves import move
from sessions.engine.rolls import Origin, Tone, Verdict

MISHAP_MARGIN = 5

FALLEN = Condition(
    name="Fallen",
    text="You get up when you next move. The GM says what a long drop costs.",
    origin=Origin.POST,
    effect="fallen",
)
ENTANGLED = Condition(
    name="Entangled",
    text="You go nowhere until you part the tangle.",
    origin=Origin.POST,
    effect="entangled",
)
SINKING = Condition(
    name="Sinking",
    text="You go nowhere but down until you manage to swim.",
    origin=Origin.POST,
    effect="sinking",
)


class Way(NamedTuple):
    """A way of moving that takes a check. Its `mishap` is what a bad failure brings."""

    label: str
    role: Role
    of: str
    mishap: Condition


CAREFUL = {
    "balance": Way("Balancing", Role.AGILITY, "to balance", FALLEN),
    "leap": Way("Leaping", Role.STRENGTH, "to leap", FALLEN),
}
CONTESTED = {
    "climb": Way("Climbing", Role.STRENGTH, "to climb", FALLEN),
    "part": Way("Parting a tangle", Role.STRENGTH, "to part the tangle", ENTANGLED),
    "swim": Way("Swimming", Role.STRENGTH, "to swim", SINKING),
}


def is_not_stuck(scene: Scene, character: Character) -> str | None:
    sheet = scene.sheet_of(character)
    stuck = [*conditions_with(sheet, ENTANGLED.effect), *conditions_with(sheet, SINKING.effect)]
    return f"{sheet.name} cannot move freely: {stuck[0].name}." if stuck else None


def _inputs(ways: Mapping[str, Way], hint: str = "") -> Sequence[Input]:
    options = [Option(key, way.label, f"A check of {way.role}.") for key, way in ways.items()]
    return [
        Choice("way", "How", options=options, hint=hint),
        Number("dc", "DC", least=1, most=40, initial=11),
    ]


@move(
    "sequences.careful",
    "Balance or leap",
    on=Character,
    inputs=_inputs(CAREFUL),
    guards=[in_a_fight, can_act, is_not_stuck],
    allows_foes=True,
)
def careful(play: Play, character: Character, *, way: str, dc: int) -> None:
    play.title = f"tries {CAREFUL[way].of}"
    sheet = play.scene.sheet_of(character)
    if not _attempt(play, sheet, CAREFUL[way], dc):
        occupy(play, sheet)


@move(
    "sequences.contested",
    "Climb, push through or swim",
    on=Character,
    inputs=_inputs(CONTESTED, "It takes your action and a free hand."),
    guards=[in_a_fight, can_act],
    allows_foes=True,
)
def contested(play: Play, character: Character, *, way: str, dc: int) -> None:
    play.title = f"tries {CONTESTED[way].of}"
    sheet = play.scene.sheet_of(character)
    succeeded = _attempt(play, sheet, CONTESTED[way], dc)
    occupy(play, sheet)
    if not succeeded:
        commit(play, sheet)


def _attempt(play: Play, sheet: Sheet, way: Way, dc: int) -> bool:
    verdict = Trial(way.role, way.of, dc).taken_by(play, sheet)
    if verdict.succeeded:
        end_effect(play, sheet.key, way.mishap.effect)
    elif (margin := _failed_by(verdict)) >= MISHAP_MARGIN:
        play.say(f"Failed by {margin}", Tone.GOOD if sheet.is_foe else Tone.BAD)
        if not conditions_with(sheet, way.mishap.effect):
            give_condition(play, sheet.key, way.mishap)
    return verdict.succeeded


def _failed_by(verdict: Verdict) -> int:
    """Some games roll over their target and some under. A failure by the GM's word is bare."""
    if verdict.target is None or verdict.is_overruled:
        return 0
    # Some that roll under must also clear an obstacle, and a low throw falls short of that.
    if "obstacle" in verdict.args and verdict.throw <= verdict.target:
        return int(verdict.args["obstacle"]) + 1 - verdict.throw
    return abs(verdict.throw - verdict.target)


MOVES = (careful, contested)
