"""The numbers that a sheet brings to a roll."""

from characters.rules.modifiers import Derived, Modifier
from characters.rules.roles import Role
from characters.rules.rows import Skill, bonuses
from characters.rules.rulesets.target20.rolls import BEST_SKILL
from characters.rules.shared import six_stats
from characters.rules.sheet import Sheet

STARTING_HP = 6


def ranks(sheet: Sheet, skill: Skill) -> Derived:
    own = Modifier(skill.name, skill.ranks, skill.key)
    return Derived((own,)).plus(bonuses(sheet, skill)).at_least(0).at_most(BEST_SKILL)


def skill_of(sheet: Sheet, skill_id: str) -> Modifier:
    """Nothing, if no skill is named."""
    named = (each for each in sheet.all(Skill) if each.id == skill_id)
    return next((Modifier(each.name, ranks(sheet, each).total) for each in named), Modifier("", 0))


def starting_hp(sheet: Sheet) -> Derived:
    return Derived((Modifier("base", STARTING_HP),))


def score(sheet: Sheet, role: Role) -> int:
    return 7 + 2 * six_stats.score(sheet, role)
