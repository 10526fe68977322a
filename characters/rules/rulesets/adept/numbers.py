"""ADEPT's content, its two rolls, its derived numbers and the step that rolls its stats."""

from characters.rules.catalogue import Catalogue
from characters.rules.modifiers import Modifier, Sum
from characters.rules.roles import Role
from characters.rules.rows import Feat, Skill, Stat, bonuses, stat
from characters.rules.scene import Play, Scene
from characters.rules.shared.careers import BACKGROUND_HP
from characters.rules.shared.steps import StatsStep
from characters.rules.sheet import Row, Sheet
from sessions.engine.dice import Dice
from sessions.engine.inputs import Choices, Flag, Input, Number
from sessions.engine.rolls import FAILURE, SUCCESS, Verdict, any_number, roll

STATS = Catalogue.load(Stat(), __package__, "stats.toml")
SKILLS = Catalogue.load(Skill(), __package__, "skills.toml")
FEATS = Catalogue.load(Feat(), __package__, "feats.toml")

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
    """Roll 2d6 under the stat."""
    throw = dice.total(2, 6)
    passes = throw < score or (tie_passes and throw == score)
    return Verdict(SUCCESS if passes else FAILURE, throw, score)


@roll("adept-skill", any_number("skill", "Skill", 11))
def skill_roll(dice: Dice, *, skill: int) -> Verdict:
    """Roll a d20 at or under the skill, which counts as 18 at most."""
    throw, target = dice.die(20), min(skill, BEST_SKILL)
    return Verdict(SUCCESS if throw <= target else FAILURE, throw, target)


def rating(sheet: Sheet, skill: Skill) -> Sum:
    stats = tuple(stat(sheet, each) for each in (skill.first_stat, skill.second_stat) if each)
    return Sum(stats).plus([Modifier("", skill.ranks), *bonuses(sheet, skill)]).at_most(BEST_SKILL)


def starting_hp(sheet: Sheet) -> Sum:
    return Sum((stat(sheet, "endurance"), Modifier("backgrounds", BACKGROUND_HP)))


def score(sheet: Sheet, role: Role) -> int:
    return 2 * stat(sheet, STAT_FOR[role]).amount


class AdeptStatsStep(StatsStep):
    stats = STATS.rows
    hint = "Each is 3d6 halved, rounding down, so 9 at most."

    def inputs(self, scene: Scene) -> list[Input]:
        return [Number(row.id, row.name, least=0, most=9) for row in STATS.rows]

    def roll(self, play: Play) -> Choices:
        scores = {}
        for row in STATS.rows:
            throw = play.dice.total(3, 6)
            scores[row.id] = throw // 2
            play.say(f"{throw} halved: {row.name} {scores[row.id]}")
        return scores

    def rows(self, scene: Scene, choices: Choices) -> list[Row]:
        return [*super().rows(scene, choices), *SKILLS.rows_in(scene)]
