"""Making a character: in one tap, or step by step through a draft."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from characters.rules.scene import Draft, Play, Scene
from characters.rules.sheet import Character
from characters.rules.steps import Step
from sessions.engine.inputs import Choices, Input, filled
from sessions.engine.moves import By, Move, move
from sessions.engine.records import Table
from sessions.engine.refusals import Refusal

MOST_EACH = 50


def unanswered(scene: Scene, draft: Draft) -> list[Step]:
    return [step for step in scene.rules.steps if step.id not in draft.answers]


@move("create.random", "Random character", by=By.ANYONE)
def random_character(play: Play, table: Table) -> None:
    _need_room(play)
    answers = {step.id: step.roll(play) for step in play.scene.rules.steps}
    play.title = f"rolls up {_bring_in(play, play.player.key, answers).name}"


@move("create.start", "Build a character", by=By.ANYONE)
def start_draft(play: Play, table: Table) -> None:
    _need_room(play)
    play.title = "starts a new character"
    play.create(Draft(seat=play.player.key, answers={}), "")


class StepMoves(NamedTuple):
    roll: Move
    choose: Move


def moves_of(step: Step) -> StepMoves:
    def inputs(scene: Scene, draft: Draft) -> Sequence[Input]:
        return filled(step.inputs(scene), draft.answers.get(step.id, {}))

    @move(f"create.{step.id}.roll", "Roll it", on=Draft, filed_as=start_draft.label)
    def roll(play: Play, draft: Draft) -> None:
        verb = "rerolls" if step.id in draft.answers else "rolls"
        play.title = f"{verb} a new character's {step.title.lower()}"
        _answer(play, draft, step, step.roll(play))

    @move(
        f"create.{step.id}.choose",
        step.title,
        on=Draft,
        inputs=inputs,
        button="Use this",
        filed_as=start_draft.label,
    )
    def choose(play: Play, draft: Draft, **choices: Any) -> None:
        step.check(play.scene, choices)
        play.title = f"chooses a new character's {step.title.lower()}"
        play.say(step.summary(play.scene, choices))
        _answer(play, draft, step, choices)

    return StepMoves(roll, choose)


def _unfinished(scene: Scene, draft: Draft) -> str | None:
    return None if unanswered(scene, draft) else "Every step is done."


@move("create.rest", "Roll the rest", on=Draft, guards=[_unfinished], filed_as=start_draft.label)
def roll_the_rest(play: Play, draft: Draft) -> None:
    play.title = "rolls the rest of a new character"
    for step in unanswered(play.scene, draft):
        _answer(play, draft, step, step.roll(play))


def _finished(scene: Scene, draft: Draft) -> str | None:
    left = unanswered(scene, draft)
    return f"{left[0].title} is still to do." if left else None


@move("create.finish", "Start playing", on=Draft, guards=[_finished], filed_as=start_draft.label)
def finish(play: Play, draft: Draft) -> None:
    steps = play.scene.rules.steps
    for step in steps:
        # The scene may have moved on since the step was answered.
        step.check(play.scene, draft.answers[step.id])
    play.remove(draft, "")
    play.title = f"brings {_bring_in(play, draft.seat, draft.answers).name} to the table"
    for step in steps:
        play.say(f"{step.title}: {step.summary(play.scene, draft.answers[step.id])}")


@move(
    "create.discard",
    "Discard",
    on=Draft,
    caution="Discard this unfinished character?",
    filed_as=start_draft.label,
)
def discard_draft(play: Play, draft: Draft) -> None:
    play.title = "discards an unfinished character"
    play.remove(draft, "")


def _need_room(play: Play) -> None:
    records: list[Character | Draft] = [sheet.character for sheet in play.scene.party]
    records += play.scene.drafts
    if sum(record.seat == play.player.key for record in records) >= MOST_EACH:
        raise Refusal(f"A seat can have {MOST_EACH} characters at once. Retire one first.")


def _answer(play: Play, draft: Draft, step: Step, choices: Choices) -> None:
    play.set(draft, "", answers=play.current(draft).answers | {step.id: dict(choices)})


def _bring_in(play: Play, seat: str, answers: Mapping[str, Choices]) -> Character:
    character = play.create(Character(seat=seat), "")
    for step in play.scene.rules.steps:
        step.apply(play, play.current(character), answers[step.id])
    return play.current(character)


MOVES = (random_character, start_draft, roll_the_rest, finish, discard_draft)
