"""Making an ADEPT character."""

from collections.abc import Sequence

from msgspec.structs import replace

from characters.rules.catalogue import give
from characters.rules.rulesets.adept.content import SKILLS, STATS
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character
from characters.rules.steps import Step
from sessions.engine.inputs import Choices, Input, Number


class StatsStep(Step):
    id = "stats"
    title = "Stats"
    hint = "Each is 3d6 halved, rounding down, so 9 at most."

    def inputs(self, scene: Scene) -> Sequence[Input]:
        return [Number(stat.id, stat.name, least=0, most=9) for stat in STATS.rows]

    def roll(self, play: Play) -> Choices:
        scores = {}
        for stat in STATS.rows:
            throw = play.dice.total(3, 6)
            scores[stat.id] = throw // 2
            play.say(f"{throw} halved: {stat.name} {scores[stat.id]}")
        return scores

    def summary(self, scene: Scene, choices: Choices) -> str:
        return ", ".join(f"{stat.name} {choices[stat.id]}" for stat in STATS.rows)

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        stats = [replace(stat, score=choices[stat.id]) for stat in STATS.rows]
        for row in (*stats, *SKILLS.rows_in(play.scene)):
            give(play, row, to=character.key, quietly=True)
