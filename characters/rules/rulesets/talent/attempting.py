"""Attempts outside an attack, with the three questions filled in from the sheet."""

from collections.abc import Sequence

from characters.rules.attacks import MODIFIER
from characters.rules.modifiers import Derived, Modifier
from characters.rules.rows import Trait
from characters.rules.rulesets.talent.content import TALENT, TRAIT, has_tools_for
from characters.rules.scene import Play, Scene
from characters.rules.shared.attempts import make_attempt
from characters.rules.sheet import Character
from sessions.engine.inputs import Flag, Input, filled
from sessions.engine.moves import move
from sessions.engine.rolls import Tone

_QUESTIONS = [
    Flag("talent", "I have the talent"),
    Flag("time", "I have the time"),
    Flag("tools", "I have the tools"),
    Flag("stress", "Under stress", hint="Anything short of clean comes at a cost."),
    MODIFIER,
]


def by_the_sheet(scene: Scene, subject: Character | Trait) -> dict[str, bool]:
    sheet = scene.sheet_of(subject)
    return {
        "talent": isinstance(subject, Trait),
        "time": not sheet.is_fighting,
        "tools": not isinstance(subject, Trait) or has_tools_for(sheet, subject),
    }


def _questions(scene: Scene, subject: Character | Trait) -> Sequence[Input]:
    return filled(_QUESTIONS, by_the_sheet(scene, subject))


def _attempt(
    play: Play, subject: Character | Trait, *, stress: bool, modifier: int, **has: bool
) -> None:
    play.title = f"tries {subject.name}" if isinstance(subject, Trait) else "makes an attempt"
    verdict, working = make_attempt(play.dice, Derived().plus([Modifier("", modifier)]), **has)
    play.report(verdict, f"{working}: {verdict.outcome.id}")
    if stress and verdict.succeeded:
        play.say("Under stress it works, but the GM names a cost", Tone.OPEN)


def _is_a_knack(scene: Scene, trait: Trait) -> str | None:
    return None if trait.group in (TRAIT, TALENT) else f"{trait.name} is no talent or trait."


attempt = move("talent.attempt", "Attempt", on=Character, inputs=_questions, sight=None)(_attempt)
use = move("talent.use", "Attempt", on=Trait, inputs=_questions, guards=[_is_a_knack], sight=None)(
    _attempt
)

MOVES = (attempt, use)
