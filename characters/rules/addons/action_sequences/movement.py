"""Movement: plain moves by the Move score, and careful or contested ones that take a check."""

from collections.abc import Mapping
from typing import NamedTuple

from characters.rules.addons.action_sequences.actions import commit, use_action
from characters.rules.combat.aiming import hindrance, why_not_act
from characters.rules.combat.moves import must_be_fighting
from characters.rules.conditions import conditions_with, end_effect, give_once
from characters.rules.events import TurnEnded
from characters.rules.pools import add_to, left_in, set_to
from characters.rules.roles import Role, Trial
from characters.rules.rows import Condition, Pool
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import is_helpless
from sessions.engine.inputs import Choice, Input, Number, Option, from_record, if_over
from sessions.engine.moves import move
from sessions.engine.rolls import Tone, Verdict
from sessions.engine.text import counted

MISHAP_MARGIN = 5

MOVE_SCORE = Pool(slug="move-score", count=6, most=99)
PACES_TAKEN = Pool(slug="paces-taken")

FALLEN = Condition.define(
    "Fallen", "You get up when you next move. The GM says what a long drop costs."
)
ENTANGLED = Condition.define("Entangled", "You go nowhere until you part the tangle.")
SINKING = Condition.define("Sinking", "You go nowhere but down until you manage to swim.")
MISHAPS = (FALLEN, ENTANGLED, SINKING)


class Hazard(NamedTuple):
    """A way of moving that takes a check."""

    label: str
    role: Role
    purpose: str
    mishap: Condition  # What failing by `MISHAP_MARGIN` or more brings.


CAREFUL = {
    "balance": Hazard("Balancing", Role.AGILITY, "to balance", FALLEN),
    "leap": Hazard("Leaping", Role.STRENGTH, "to leap", FALLEN),
}
CONTESTED = {
    "climb": Hazard("Climbing", Role.STRENGTH, "to climb", FALLEN),
    "part": Hazard("Parting a tangle", Role.STRENGTH, "to part the tangle", ENTANGLED),
    "swim": Hazard("Swimming", Role.STRENGTH, "to swim", SINKING),
}


def _must_not_be_stuck(scene: Scene, character: Character) -> str | None:
    sheet = scene.sheet_of(character)
    stuck = [*conditions_with(sheet, ENTANGLED.effect), *conditions_with(sheet, SINKING.effect)]
    return f"{sheet.name} cannot move freely: {stuck[0].name}." if stuck else None


def _hazard_inputs(ways: Mapping[str, Hazard], hint: str = "") -> list[Input]:
    options = [Option(key, way.label, f"A check of {way.role}.") for key, way in ways.items()]
    dc = Number("dc", "DC", least=1, most=40, initial=11)
    return [Choice("way", "How", options=options, hint=hint), dc]


@move(
    "sequences.careful",
    "Balance or leap",
    inputs=_hazard_inputs(CAREFUL),
    guards=[must_be_fighting, why_not_act, _must_not_be_stuck],
    allows_foes=True,
)
def careful(play: Play, character: Character, *, way: str, dc: int) -> None:
    play.title = f"tries {CAREFUL[way].purpose}"
    sheet = play.scene.sheet_of(character)
    if not _attempt(play, sheet, CAREFUL[way], dc):
        use_action(play, sheet)


@move(
    "sequences.contested",
    "Climb, push through or swim",
    inputs=_hazard_inputs(CONTESTED, "It takes your action and a free hand."),
    guards=[must_be_fighting, why_not_act],
    allows_foes=True,
)
def contested(play: Play, character: Character, *, way: str, dc: int) -> None:
    play.title = f"tries {CONTESTED[way].purpose}"
    sheet = play.scene.sheet_of(character)
    succeeded = _attempt(play, sheet, CONTESTED[way], dc)
    use_action(play, sheet)
    if not succeeded:
        commit(play, sheet)


def _attempt(play: Play, sheet: Sheet, way: Hazard, dc: int) -> bool:
    """Roll the check, apply or end its mishap, and return whether it passed."""
    verdict = Trial(way.role, way.purpose, dc).taken_by(play, sheet)
    if verdict.succeeded:
        end_effect(play, sheet.key, way.mishap.effect)
    elif (margin := _failed_by(verdict)) >= MISHAP_MARGIN:
        play.say(f"Failed by {margin}", Tone.GOOD if sheet.is_foe else Tone.BAD)
        give_once(play, sheet, way.mishap)
    return verdict.succeeded


def _failed_by(verdict: Verdict) -> int:
    """Return the margin of a failure, whether the game rolls over or under, or 0 if overruled."""
    if verdict.target is None or verdict.is_overruled:
        return 0
    # Some roll-under games also have an obstacle to clear, which a low throw falls short of.
    if "obstacle" in verdict.args and verdict.throw <= verdict.target:
        return int(verdict.args["obstacle"]) + 1 - verdict.throw
    return abs(verdict.throw - verdict.target)


def _paces_left(scene: Scene, sheet: Sheet) -> int:
    """Return how far the fighter can still move this turn.

    Moving past the Move score takes an action, unless they have already spent it on that.
    """
    if is_helpless(sheet):
        return 0
    score, taken = left_in(sheet, MOVE_SCORE), left_in(sheet, PACES_TAKEN)
    can_run = taken > score or not hindrance(scene, sheet)
    return max(0, (2 * score if can_run else score) - taken)


def _must_have_paces_left(scene: Scene, character: Character) -> str | None:
    has_some = _paces_left(scene, scene.sheet_of(character))
    return None if has_some else f"{character.name} can move no further this turn."


def _walk_inputs(scene: Scene, character: Character) -> list[Input]:
    sheet = scene.sheet_of(character)
    most, free = _paces_left(scene, sheet), left_in(sheet, MOVE_SCORE) - left_in(sheet, PACES_TAKEN)
    hint = f"More than {free} takes your action." if 0 <= free < most else ""
    initial = free if free > 0 else most
    why_not = if_over(most, f"{sheet.name} can move only {counted(most, 'pace')} more this turn.")
    return [
        Number("paces", "Paces", least=1, most=most, initial=initial, hint=hint, why_not=why_not)
    ]


@move(
    "sequences.move",
    "Move",
    inputs=_walk_inputs,
    guards=[must_be_fighting, _must_not_be_stuck, _must_have_paces_left],
    allows_foes=True,
)
def walk(play: Play, character: Character, *, paces: int) -> None:
    sheet = play.scene.sheet_of(character)
    play.title = f"moves {counted(paces, 'pace')}"
    end_effect(play, sheet.key, FALLEN.effect)
    taken = add_to(play, sheet.key, PACES_TAKEN, paces)
    if taken - paces <= left_in(sheet, MOVE_SCORE) < taken:
        use_action(play, sheet)


def _set_move_inputs(scene: Scene, character: Character) -> list[Input]:
    now, most = left_in(scene.sheet_of(character), MOVE_SCORE), MOVE_SCORE.most
    paces = Number("paces", "Move", least=0, most=most, initial=now, private=character.is_hidden)
    return from_record([paces])


@move("sequences.set-move", "Set Move", inputs=_set_move_inputs, allows_foes=True)
def set_move(play: Play, character: Character, *, paces: int) -> None:
    was = left_in(play.scene.sheet_of(character), MOVE_SCORE)
    play.title = "has their Move set"
    play.say(f"Move {was} → {paces}", to=play.scene.audience(character))
    set_to(play, character.key, MOVE_SCORE, paces)


def on_turn_ended(play: Play, event: TurnEnded) -> None:
    set_to(play, event.character.key, PACES_TAKEN, 0)
