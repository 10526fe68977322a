"""The numbers that ADEPT derives from a sheet, and its two rolls."""

from characters.rules.modifiers import Derived, Modifier
from characters.rules.roles import Role
from characters.rules.rows import Skill, bonuses, stat
from characters.rules.shared.careers import BACKGROUND_HP
from characters.rules.sheet import Sheet
from sessions.engine.dice import Dice
from sessions.engine.inputs import Flag
from sessions.engine.rolls import FAILURE, SUCCESS, Verdict, any_number, roll

BEST_SKILL = 18

STAT_FOR = {
    Role.STRENGTH: "endurance",
    Role.AGILITY: "dexterity",
    Role.TOUGHNESS: "endurance",
    Role.AWARENESS: "perception",
    Role.INTELLECT: "tradition",
    Role.CHARM: "appeal",
}


@roll(
    "adept-save", any_number("score", "Stat", 5), Flag("tie_passes", "A tie passes", initial=True)
)
def save(dice: Dice, *, score: int, tie_passes: bool = True) -> Verdict:
    """2d6 under the stat."""
    throw = dice.total(2, 6)
    passes = throw < score or (tie_passes and throw == score)
    return Verdict(SUCCESS if passes else FAILURE, throw, score)


@roll("adept-skill", any_number("skill", "Skill", 11))
def skill_roll(dice: Dice, *, skill: int) -> Verdict:
    """A d20 at or under the skill, which stops at 18."""
    throw, target = dice.die(20), min(skill, BEST_SKILL)
    return Verdict(SUCCESS if throw <= target else FAILURE, throw, target)


def rating(sheet: Sheet, skill: Skill) -> Derived:
    stats = tuple(stat(sheet, each) for each in (skill.first_stat, skill.second_stat) if each)
    return (
        Derived(stats).plus([Modifier("", skill.ranks), *bonuses(sheet, skill)]).at_most(BEST_SKILL)
    )


def starting_hp(sheet: Sheet) -> Derived:
    return Derived((stat(sheet, "endurance"), Modifier("backgrounds", BACKGROUND_HP)))


def score(sheet: Sheet, role: Role) -> int:
    return 2 * stat(sheet, STAT_FOR[role]).amount
