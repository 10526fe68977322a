"""How someone goes about a roll: with which stat, and which skills."""

from collections.abc import Sequence

from msgspec import Struct

from characters.rules.modifiers import Derived, Modifier, Target
from characters.rules.roles import stat_modifiers
from characters.rules.rows import NONE, Profile, Skill
from characters.rules.rulesets.stew import numbers
from characters.rules.rulesets.stew.bodies import original
from characters.rules.rulesets.stew.content import DEFENSES, NAMES, STATS
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from sessions.engine.inputs import Choice, Input, Option
from sessions.engine.rolls import Verdict

STAT_OPTIONS = [Option(stat.id, stat.name) for stat in STATS.rows]
DEFENSE_OPTIONS = [Option(defense.id, defense.name) for defense in DEFENSES.rows]


class Approach(Struct, frozen=True):
    stat: str
    skills: list[str] = []

    @classmethod
    def chosen(cls, stat: str, skill: str, also: Sequence[str] | None = None) -> "Approach":
        return cls(stat, list(dict.fromkeys(filter(None, [skill, *(also or ())]))))

    def named(self, sheet: Sheet) -> str:
        names = {skill.id: skill.name for skill in sheet.all(Skill)}
        return " + ".join([NAMES[self.stat], *(names[each] for each in self.skills)])

    def total(self, sheet: Sheet) -> Derived:
        """A foe has one total for everything."""
        if sheet.is_foe:
            return Derived((Modifier("attack", sheet.one(Profile).numbers["attack"]),))
        stat = Modifier(NAMES[self.stat], numbers.stat(sheet, self.stat).total)
        ranks = (Modifier(row.name, numbers.ranks(sheet, row).total) for row in self._rows(sheet))
        return Derived((stat,)).plus(ranks)

    def modified(self, scene: Scene, sheet: Sheet) -> Derived:
        """Give the total for any roll but an attack, with its modifiers."""
        on_skills = (
            it for each in self.skills for it in scene.modifiers(sheet, Target.SKILL, each)
        )
        on_the_stat = stat_modifiers(scene, sheet, self.stat, numbers.STAT_FOR)
        return self.total(sheet).plus([*on_the_stat, *on_skills])

    def exercise(self, play: Play, sheet: Sheet) -> None:
        """Mark the skills as used, which lets them improve."""
        for skill in self._rows(original(play.scene, sheet)):
            play.add(skill, "uses", 1)

    def _rows(self, sheet: Sheet) -> list[Skill]:
        return [skill for skill in sheet.all(Skill) if skill.id in self.skills]


def skill_input(sheet: Sheet, initial: str = "") -> Choice:
    options = [NONE, *_with_ranks(sheet, sheet.all(Skill))]
    return Choice("skill", "Skill", options=options, initial=initial, required=False)


def approach_inputs(sheet: Sheet, stat: str = "strength", skill: str = "") -> list[Input]:
    """What `Approach.chosen` takes."""
    trained = [each for each in sheet.all(Skill) if numbers.ranks(sheet, each).total > 0]
    options = _with_ranks(sheet, trained)
    also = Choice("also", "Others that help", options=options, most=len(options), required=False)
    return [
        Choice("stat", "Stat", options=STAT_OPTIONS, initial=stat),
        skill_input(sheet, skill),
        *([also] if options else []),
    ]


def working(verdict: Verdict, total: Derived, obstacle: Modifier) -> str:
    """An attempt in words: "5 under 9 (Strength 6 + Striking 3), over FORT 3"."""
    barrier = f"{obstacle.label} {obstacle.amount}"
    if verdict.throw <= obstacle.amount:
        return f"{verdict.throw} is not over {barrier}"
    thrown = verdict.against(total.spelt_out)
    return f"{thrown}, over {barrier}" if obstacle.amount and verdict.succeeded else thrown


def _with_ranks(sheet: Sheet, skills: Sequence[Skill]) -> list[Option]:
    return [Option(each.id, f"{each.name} {numbers.ranks(sheet, each).total}") for each in skills]
