"""Creation steps that several rulesets build on: one for stats, and one for skill ranks."""

from abc import abstractmethod
from collections.abc import Sequence

from msgspec.structs import replace

from characters.rules.catalogue import Catalogue, give
from characters.rules.rows import Skill, Stat
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character
from characters.rules.steps import Step
from sessions.engine.inputs import Choices, Deal, Input
from sessions.engine.refusals import Refusal
from sessions.engine.text.wording import budgeted


class StatsStep(Step):
    """A step that gives the character a score in each of `stats`."""

    id = "stats"
    title = "Stats"
    stats: Sequence[Stat]

    def scores(self, choices: Choices) -> Choices:
        """Return each stat's score, by its id."""
        return choices

    def summary(self, scene: Scene, choices: Choices) -> str:
        return ", ".join(f"{stat.name} {self.scores(choices)[stat.id]}" for stat in self.stats)

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        scores = self.scores(choices)
        for stat in self.stats:
            give(play, replace(stat, score=scores[stat.id]), to=character.key, quietly=True)


class DealtStatsStep(StatsStep):
    """A step in which the player shares out fixed numbers among the stats."""

    @abstractmethod
    def scores_to_share(self) -> Sequence[int]: ...

    @property
    def deal(self) -> Deal:
        return Deal({stat.id: stat.name for stat in self.stats}, self.scores_to_share())

    def inputs(self, scene: Scene) -> Sequence[Input]:
        return self.deal.inputs

    def roll(self, play: Play) -> Choices:
        return self.rolled(play, self.deal.at_random(play.dice))

    def scores(self, choices: Choices) -> Choices:
        return self.deal.dealt(choices)


class RanksStep(Step):
    """A step in which the player shares out exactly `budget` ranks among the skills."""

    id = "skills"
    title = "Skills"
    skills: Catalogue[Skill]
    budget: int

    def ranked(self, scene: Scene, choices: Choices) -> list[Skill]:
        """Return every skill, with the ranks that were put into it."""
        rows = self.skills.rows_in(scene)
        return [replace(skill, ranks=int(choices.get(skill.id, 0))) for skill in rows]

    def spent(self, scene: Scene, choices: Choices) -> int:
        return sum(skill.ranks for skill in self.ranked(scene, choices))

    def check(self, scene: Scene, choices: Choices) -> None:
        if (spent := self.spent(scene, choices)) != self.budget:
            raise Refusal(f"Share out exactly {self.budget} ranks. These come to {spent}.")

    def tally(self, scene: Scene, choices: Choices) -> str:
        return budgeted(self.spent(scene, choices), self.budget, "ranks")

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        for skill in self.ranked(play.scene, choices):
            give(play, skill, to=character.key, quietly=True)
