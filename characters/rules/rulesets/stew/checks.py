"""Rolls that are not attacks: checks, opposed rolls, and the tests that add-ons ask for."""

from collections.abc import Sequence
from typing import Any

from characters.rules.aiming import MODIFIER
from characters.rules.contests import FIRST, SECOND
from characters.rules.derived import Derived, Modifier
from characters.rules.roles import Trial
from characters.rules.rows import Skill
from characters.rules.rulesets.stew import numbers, rolls
from characters.rules.rulesets.stew.approach import Approach, approach_inputs, spelt_out, working
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.audience import GM_ONLY
from sessions.engine.inputs import Choice, Input, Number, Option
from sessions.engine.moves import move
from sessions.engine.rolls import Verdict

OBSTACLE = Number(
    "obstacle",
    "Obstacle",
    least=0,
    most=19,
    initial=0,
    required=False,
    hint="The die must be over this.",
)
THEIR_TOTAL = Number("theirs", "Their total", least=0, most=40, initial=10, required=False)

_EASIEST_DC = 10


def _check_inputs(scene: Scene, character: Character) -> Sequence[Input]:
    return [OBSTACLE, MODIFIER, *approach_inputs(scene.sheet_of(character))]


@move("stew.check", "Roll", on=Character, inputs=_check_inputs, sight=None, filed_as="Check")
def check(play: Play, character: Character, *, obstacle: int, modifier: int, **how: Any) -> None:
    sheet, approach = play.scene.sheet_of(character), Approach.chosen(**how)
    play.title = f"rolls {approach}"
    total = approach.total(sheet).plus([Modifier("", modifier)])
    verdict = rolls.attempt(play.dice, total=total.total, obstacle=obstacle)
    told = working(verdict, total, Modifier("obstacle", obstacle))
    play.report(verdict, f"{told}: {verdict.outcome.id}")
    approach.exercise(play, sheet)


def _opposed_inputs(scene: Scene, character: Character) -> Sequence[Input]:
    others = (sheet for sheet in scene.present if sheet.key != character.key)
    options = [Option("other", "Someone with no sheet", inputs=[THEIR_TOTAL])]
    options += [Option(sheet.key, sheet.name) for sheet in others]
    rival = Choice("rival", "Against", options=options)
    return [rival, MODIFIER, *approach_inputs(scene.sheet_of(character))]


@move("stew.oppose", "Opposed roll", on=Character, inputs=_opposed_inputs, sight=None)
def oppose(
    play: Play, character: Character, *, rival: str, modifier: int, theirs: int = 0, **how: Any
) -> None:
    approach = Approach.chosen(**how)
    play.title = f"makes an opposed roll of {approach}"
    sheet, other = play.scene.sheet_of(character), play.scene.sheets.get(rival)
    contend(play, sheet, other or theirs, approach, Modifier("", modifier))


def contend(
    play: Play, sheet: Sheet, rival: Sheet | int, approach: Approach, edge: Modifier
) -> Verdict:
    """A rival with a sheet takes the same approach. One with none is only a total."""
    other = rival if isinstance(rival, Sheet) else None
    ours = approach.total(sheet).plus([edge])
    theirs = approach.total(rival) if isinstance(rival, Sheet) else Derived((Modifier("", rival),))
    verdict = rolls.opposed(play.dice, first=ours.total, second=theirs.total)
    name = other.name if other else "The other side"
    result = {FIRST: sheet.name, SECOND: name}.get(verdict.outcome, "Nobody") + " wins"
    told = (
        f"{sheet.name} throws {verdict.throw} for {spelt_out(ours)}. "
        f"{name} throws {verdict.target} for {spelt_out(theirs)}"
    )
    if other and other.character.is_veiled:
        play.report(verdict, told, to=GM_ONLY, public=result)
    else:
        play.report(verdict, f"{told}. {result}")
    for side in filter(None, (sheet, other)):
        approach.exercise(play, side)
    return verdict


def trial(play: Play, sheet: Sheet, test: Trial) -> Verdict:
    """The role's stat and its best skill. Every 2 of a DC over 10 make 1 of obstacle."""
    stat = numbers.STAT_FOR[test.role]
    fitting = [skill for skill in sheet.all(Skill) if skill.first_stat == stat]
    fitting.sort(key=lambda skill: -numbers.ranks(sheet, skill).total)
    approach = Approach(stat, [skill.id for skill in fitting[:1]])
    total = approach.total(sheet).plus(test.bonus(play.scene, sheet))
    obstacle = Modifier("obstacle", max(0, (test.dc or 0) - _EASIEST_DC) // 2)
    verdict = rolls.attempt(play.dice, total=total.total, obstacle=obstacle.amount)
    return test.report(play, sheet, verdict, working(verdict, total, obstacle))


MOVES = (check, oppose)
