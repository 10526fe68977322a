"""Rolls that are not attacks: checks, opposed rolls, and the tests that add-ons ask for."""

from collections.abc import Sequence
from typing import Any

from characters.rules.attacks import MODIFIER
from characters.rules.modifiers import Derived, Modifier, Target
from characters.rules.roles import Trial
from characters.rules.rows import Skill
from characters.rules.rulesets.stew import numbers, rolls
from characters.rules.rulesets.stew.approach import Approach, approach_inputs, working
from characters.rules.rulesets.stew.content import SKILLS, STATS
from characters.rules.scene import Play, Scene
from characters.rules.shared.contests import FIRST, SECOND
from characters.rules.sheet import Character, Sheet
from sessions.engine.audience import GM_ONLY
from sessions.engine.dice import thrown_for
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


@move("stew.check", "Roll", on=Character, inputs=_check_inputs, sight=None, search_label="Check")
def check(play: Play, character: Character, *, obstacle: int, modifier: int, **how: Any) -> None:
    sheet, approach = play.scene.sheet_of(character), Approach.chosen(**how)
    play.title = f"rolls {approach.named(sheet)}"
    total = approach.modified(play.scene, sheet).plus([Modifier("", modifier)])
    verdict = rolls.attempt(play.dice, total=total.total, obstacle=obstacle)
    told = working(verdict, total, Modifier("obstacle", obstacle))
    play.report(verdict, f"{told}: {verdict.outcome.id}")
    approach.exercise(play, sheet)


def _opposed_inputs(scene: Scene, character: Character) -> Sequence[Input]:
    others = [sheet for sheet in scene.present if sheet.key != character.key]
    options = [Option("other", "Someone with no sheet", inputs=[THEIR_TOTAL])]
    options += [Option(sheet.key, sheet.name) for sheet in others]
    rival = Choice("rival", "Against", options=options)
    has_peers = any(each.key != character.key for each in scene.party)
    answer = [_their_way(scene)] if has_peers else []
    return [rival, *answer, MODIFIER, *approach_inputs(scene.sheet_of(character))]


def _ways_to_oppose(scene: Scene) -> dict[str, tuple[str, Approach]]:
    """A stat alone, or a skill with its usual stat, and the name of each."""
    stats = {stat.id: (stat.name, Approach(stat.id)) for stat in STATS.rows}
    return stats | {
        f"skill:{skill.id}": (skill.name, Approach(numbers.usual_stat(skill), [skill.id]))
        for skill in SKILLS.rows_in(scene)
    }


def _their_way(scene: Scene) -> Choice:
    ways = (Option(key, name) for key, (name, _) in _ways_to_oppose(scene).items())
    options = [Option("", "The same as you"), *ways]
    return Choice("their_way", "Another character uses", options=options, required=False)


@move("stew.oppose", "Opposed roll", on=Character, inputs=_opposed_inputs, sight=None)
def oppose(
    play: Play,
    character: Character,
    *,
    rival: str,
    modifier: int,
    theirs: int = 0,
    their_way: str = "",
    **how: Any,
) -> None:
    approach = Approach.chosen(**how)
    sheet, other = play.scene.sheet_of(character), play.scene.sheets.get(rival)
    play.title = f"makes an opposed roll of {approach.named(sheet)}"
    answer = _ways_to_oppose(play.scene)[their_way][1] if their_way else None
    contend(play, sheet, other or theirs, approach, Modifier("", modifier), answer)


def contend(
    play: Play,
    sheet: Sheet,
    rival: Sheet | int,
    approach: Approach,
    edge: Modifier,
    answer: Approach | None = None,
) -> Verdict:
    """A rival with a sheet takes the `answer`, or else the same approach. Any other is a total."""
    answer = answer or approach
    other = rival if isinstance(rival, Sheet) else None
    ours = approach.modified(play.scene, sheet).plus([edge])
    theirs = (
        answer.modified(play.scene, rival)
        if isinstance(rival, Sheet)
        else Derived((Modifier("", rival),))
    )
    name = other.name if other else "The other side"
    with thrown_for(f"{sheet.name} first, then {other.name if other else 'the other side'}"):
        verdict = rolls.opposed(play.dice, first=ours.total, second=theirs.total)
    result = {FIRST: sheet.name, SECOND: name}.get(verdict.outcome, "Nobody") + " wins"
    assert verdict.target is not None
    told = (
        f"{sheet.name}: {_thrown(verdict.throw, ours)}. {name}: {_thrown(verdict.target, theirs)}"
    )
    if other and other.character.is_hidden:
        play.report(verdict, told, to=GM_ONLY, public=result)
    else:
        play.report(verdict, result)
        play.say(told)
    approach.exercise(play, sheet)
    if other:
        answer.exercise(play, other)
    return verdict


def _thrown(die: int, total: Derived) -> str:
    return f"{die} {'over' if die > total.total else 'within'} {total.spelt_out}"


def trial(play: Play, sheet: Sheet, test: Trial) -> Verdict:
    """The role's stat and its best skill. Every 2 of a DC over 10 make 1 of obstacle."""
    stat = numbers.STAT_FOR[test.role]
    fitting = [skill for skill in sheet.all(Skill) if skill.first_stat == stat]
    fitting.sort(key=lambda skill: -numbers.ranks(sheet, skill).total)
    approach = Approach(stat, [skill.id for skill in fitting[:1]])
    total = approach.total(sheet).plus(test.bonus(play.scene, sheet))
    for skill in approach.skills:
        total = total.plus(play.scene.modifiers(sheet, Target.SKILL, skill))
    obstacle = Modifier("obstacle", max(0, (test.dc or 0) - _EASIEST_DC) // 2)
    verdict = rolls.attempt(play.dice, total=total.total, obstacle=obstacle.amount)
    return test.report(play, sheet, verdict, working(verdict, total, obstacle))


MOVES = (check, oppose)
