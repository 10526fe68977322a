"""Making a character: a statline, sharing it out, and skills."""

from collections.abc import Sequence

from msgspec.structs import replace

from characters.rules.catalogue import give
from characters.rules.rows import Skill
from characters.rules.rulesets.target20.content import SKILLS
from characters.rules.rulesets.target20.rolls import BEST_SKILL, BEST_STAT, rounds
from characters.rules.scene import Play, Scene
from characters.rules.shared.six_stats import STATS, give_stats
from characters.rules.sheet import Character
from characters.rules.steps import Step
from sessions.engine.inputs import Choice, Choices, Deal, Input, Option
from sessions.engine.refusals import Refusal
from sessions.engine.text.wording import budgeted, counted

RANKS = 8

_DICE = {f"die_{place}": f"Die {place}" for place in range(1, len(STATS.rows) + 1)}


def up_to(most: int, name: str, label: str, *, initial: int = 0, hint: str = "") -> Choice:
    """A small number, as a row of buttons."""
    options = [Option(str(number), str(number)) for number in range(most + 1)]
    return Choice(name, label, options=options, initial=str(initial), spread=True, hint=hint)


def _line(choices: Choices) -> list[int]:
    return sorted(map(int, choices.values()), reverse=True)


class StatlineStep(Step):
    id = "statline"
    title = "Statline"
    hint = "Six dice, thrown round after round. The longer one lasts, the more it is worth."

    def inputs(self, scene: Scene) -> Sequence[Input]:
        return [up_to(BEST_STAT, name, label, initial=2) for name, label in _DICE.items()]

    def roll(self, play: Play) -> Choices:
        line: list[str] = []
        for stat, count in rounds(play.dice):
            play.dice.drop(die for die in play.unreported if die.face > stat + 1)
            when = f"Round {stat + 1}" if stat < BEST_STAT else "Left over"
            play.say(f"{when}: {counted(count, 'stat') if count else 'no stat'} of {stat}")
            line += [str(stat)] * count
        return self.rolled(play, dict(zip(_DICE, reversed(line), strict=True)))

    def summary(self, scene: Scene, choices: Choices) -> str:
        return ", ".join(map(str, _line(choices)))

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        """The next step gives these numbers their stats."""


class StatsStep(Step):
    id = "stats"
    title = "Stats"
    hint = "Give each stat one of your numbers. Tap one that is taken, and the two stats swap."
    follows = (StatlineStep.id,)

    @property
    def _deal(self) -> Deal:
        slots = {stat.id: stat.name for stat in STATS.rows}
        return Deal(slots, _line(self.earlier[StatlineStep.id]))

    def inputs(self, scene: Scene) -> Sequence[Input]:
        return self._deal.inputs

    def roll(self, play: Play) -> Choices:
        return self.rolled(play, self._deal.at_random(play.dice))

    def summary(self, scene: Scene, choices: Choices) -> str:
        dealt = self._deal.dealt(choices)
        return ", ".join(f"{stat.name} {dealt[stat.id]}" for stat in STATS.rows)

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        give_stats(play, character, self._deal.dealt(choices))


class SkillsStep(Step):
    id = "skills"
    title = "Skills"
    hint = f"Share out {RANKS} ranks. At 1 you have dabbled, and at {BEST_SKILL} you are an expert."
    # Ranks scattered singly would make someone who is good at nothing.
    random_spread = (3, 2, 2, 1)

    def inputs(self, scene: Scene) -> Sequence[Input]:
        return [
            up_to(BEST_SKILL, skill.id, f"{skill.name} ({skill.first_stat.upper()})")
            for skill in SKILLS.rows_in(scene)
        ]

    def roll(self, play: Play) -> Choices:
        ranks = {skill.id: 0 for skill in SKILLS.rows_in(play.scene)}
        for share in self.random_spread:
            # That is 0, unless the GM has left fewer skills than there are shares.
            least = min(ranks.values())
            ranks[play.dice.pick([each for each in ranks if ranks[each] == least])] += share
        return self.rolled(play, {each: str(count) for each, count in ranks.items()})

    def check(self, scene: Scene, choices: Choices) -> None:
        if (spent := _spent(scene, choices)) != RANKS:
            raise Refusal(f"Share out exactly {RANKS} ranks. These come to {spent}.")

    def tally(self, scene: Scene, choices: Choices) -> str:
        return budgeted(_spent(scene, choices), RANKS, "ranks")

    def summary(self, scene: Scene, choices: Choices) -> str:
        trained = (skill for skill in _ranked(scene, choices) if skill.ranks)
        return ", ".join(f"{skill.name} {skill.ranks}" for skill in trained) or "None"

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        for skill in _ranked(play.scene, choices):
            give(play, skill, to=character.key, quietly=True)


def _spent(scene: Scene, choices: Choices) -> int:
    return sum(skill.ranks for skill in _ranked(scene, choices))


def _ranked(scene: Scene, choices: Choices) -> list[Skill]:
    return [replace(each, ranks=int(choices.get(each.id, 0))) for each in SKILLS.rows_in(scene)]
