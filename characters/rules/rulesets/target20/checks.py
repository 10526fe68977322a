"""Checks, saves and attacks, which are all the same roll."""

from collections.abc import Sequence
from typing import NamedTuple

from characters.rules.attacks import Attack
from characters.rules.combat.stages import report_hit
from characters.rules.modifiers import Derived, Modifier, Target
from characters.rules.roles import stat_modifiers
from characters.rules.rows import NONE, Profile, Skill, Stat
from characters.rules.rows import stat as stat_of
from characters.rules.rulesets.target20 import rolls
from characters.rules.rulesets.target20.numbers import skill_of
from characters.rules.rulesets.target20.rolls import BEST_SKILL, BEST_STAT, EASIEST, USUAL
from characters.rules.rulesets.target20.steps import up_to
from characters.rules.scene import Play, Scene
from characters.rules.shared.armour import armour_against
from characters.rules.shared.six_stats import STAT_FOR, STATS
from characters.rules.sheet import Sheet
from sessions.engine.inputs import Choice, Input, Number, Option
from sessions.engine.moves import move
from sessions.engine.rolls import Verdict

UNARMOURED = 6
STAT_OPTIONS = [Option(stat.id, stat.name) for stat in STATS.rows]
FOES_ATTACK = Number("attack", "Attack", least=0, most=BEST_STAT + BEST_SKILL, initial=3)
CIRCUMSTANCE = up_to(
    EASIEST,
    "circumstance",
    "Circumstance",
    initial=USUAL,
    hint=f"0 is the hardest thing that could work, and {EASIEST} the easiest that could fail.",
)


class Fate(NamedTuple):
    label: str
    told: str
    circumstance: int


FATES = {
    "death": Fate("Death", " against death", 4),
    "incapacitation": Fate("Incapacitation", " against incapacitation", 2),
    "injury": Fate("Injury", " against injury", 1),
    "other": Fate("Other", "", 0),
}


def _throw(
    play: Play, stat: Modifier, skill: Modifier, circumstance: int, *extras: Modifier
) -> tuple[Verdict, str]:
    """The verdict, and its working. `extras` are part of the circumstance."""
    eased = Derived((Modifier("circumstance", circumstance),)).plus(extras)
    if not 0 <= eased.total <= EASIEST:
        eased = Derived((Modifier("circumstance, held at", max(0, min(eased.total, EASIEST))),))
    verdict = rolls.check(play.dice, stat=stat.amount, skill=skill.amount, circumstance=eased.total)
    added = Derived((stat,)).plus([skill, *eased.parts])
    return verdict, f"{verdict.against(str(rolls.TARGET))} (d20 + {added})"


def _extras(scene: Scene, sheet: Sheet, stat_id: str, skill_id: str = "") -> list[Modifier]:
    on_the_skill = scene.modifiers(sheet, Target.SKILL, skill_id) if skill_id else []
    return [*stat_modifiers(scene, sheet, stat_id, STAT_FOR), *on_the_skill]


def _report(play: Play, verdict: Verdict, working: str) -> None:
    play.report(verdict, f"{working}: {verdict.outcome.id}")


@move("target20.stat", "Roll", on=Stat, inputs=[CIRCUMSTANCE], sight=None, search_label="Check")
def roll_stat(play: Play, stat: Stat, *, circumstance: str) -> None:
    play.title = f"rolls {stat.name}"
    raw = Modifier(stat.name, stat.score)
    extras = _extras(play.scene, play.scene.sheet_of(stat), stat.id)
    _report(play, *_throw(play, raw, Modifier("", 0), int(circumstance), *extras))


def _skill_inputs(scene: Scene, skill: Skill) -> Sequence[Input]:
    stat = Choice("stat", "Stat", options=STAT_OPTIONS, initial=skill.first_stat, spread=True)
    return [stat, CIRCUMSTANCE]


@move("target20.skill", "Roll", on=Skill, inputs=_skill_inputs, sight=None, search_label="Check")
def roll_skill(play: Play, skill: Skill, *, stat: str, circumstance: str) -> None:
    sheet = play.scene.sheet_of(skill)
    play.title = f"rolls {skill.name}"
    added = stat_of(sheet, stat), skill_of(sheet, skill.id)
    extras = _extras(play.scene, sheet, stat, skill.id)
    _report(play, *_throw(play, *added, int(circumstance), *extras))


def _save_inputs(scene: Scene, stat: Stat) -> Sequence[Input]:
    fates = [Option(name, fate.label) for name, fate in FATES.items()]
    skills = [Option(each.id, each.name) for each in scene.sheet_of(stat).all(Skill)]
    return [
        Choice("against", "At stake", options=fates, initial="other", spread=True),
        Choice("skill", "A skill that helps", options=[NONE, *skills], initial="", required=False),
    ]


@move("target20.save", "Save", on=Stat, inputs=_save_inputs, sight=None)
def save(play: Play, stat: Stat, *, against: str, skill: str) -> None:
    sheet, fate = play.scene.sheet_of(stat), FATES[against]
    play.title = f"saves{fate.told} with {stat.name}"
    raw = Modifier(stat.name, stat.score)
    bonus = _extras(play.scene, sheet, stat.id, skill) + play.scene.modifiers(sheet, Target.SAVE)
    _report(play, *_throw(play, raw, skill_of(sheet, skill), fate.circumstance, *bonus))


def to_hit(play: Play, attack: Attack) -> Attack:
    sheet = play.scene.sheets[attack.attacker]
    stat_id, skill_id = ("dex", "shooting") if attack.weapon.ranged else ("str", "fighting")
    if sheet.is_foe:
        bonus = sheet.one(Profile).numbers[FOES_ATTACK.name]
        stat = Modifier("attack", min(bonus, BEST_STAT))
        skill = Modifier("", bonus - stat.amount)
    else:
        stat, skill = stat_of(sheet, stat_id), skill_of(sheet, skill_id)
    extras = [*armour_against(play.scene, attack), Modifier("", attack.modifier)]
    extras += attack.bonuses(play.scene, [skill_id])
    return report_hit(play, attack, *_throw(play, stat, skill, UNARMOURED, *extras))


MOVES = (roll_stat, roll_skill, save)
