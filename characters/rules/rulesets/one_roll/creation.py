"""Making a character: one roll for three traits, and one choice of which becomes a flaw."""

from collections.abc import Sequence
from itertools import combinations

from characters.rules.rows import Trait
from characters.rules.rulesets.one_roll.numbers import OPPOSITE, TRAITS, as_listed
from characters.rules.scene import Play, Scene
from characters.rules.shared.steps import RowsStep
from characters.rules.sheet import Character
from characters.rules.steps import Step
from sessions.engine.inputs import Choice, Choices, Input, Option

# The d20 table is every combination of three traits, in this order.
_TABLE = {str(face): three for face, three in enumerate(combinations(TRAITS.rows, 3), start=1)}


def _names(scene: Scene, traits: Sequence[Trait]) -> str:
    return ", ".join(each.name for each in as_listed(scene, traits)).capitalize()


class RollStep(Step):
    id = "traits"
    title = "Traits"
    hint = "The one roll: a d20 gives you three traits."

    def inputs(self, scene: Scene) -> list[Input]:
        options = [
            Option(face, f"{face}. {_names(scene, three)}") for face, three in _TABLE.items()
        ]
        return [Choice("face", "Three traits", options=options)]

    def roll(self, play: Play) -> Choices:
        return self.rolled(play, {"face": str(play.dice.die(20))})

    def summary(self, scene: Scene, choices: Choices) -> str:
        return _names(scene, _TABLE[choices["face"]])

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        """Give nothing yet. `FlawStep` gives the traits, once it is known which two are kept."""


class FlawStep(RowsStep):
    id = "flaw"
    title = "Flaw"
    hint = "The one choice: keep two, and the third turns into its opposite."
    follows = (RollStep.id,)

    @property
    def rolled_traits(self) -> Sequence[Trait]:
        return _TABLE[self.earlier[RollStep.id]["face"]]

    def inputs(self, scene: Scene) -> list[Input]:
        options = [Option(each.slug, each.name) for each in as_listed(scene, self.rolled_traits)]
        first = options[0].value
        return [Choice("dropped", "Give up", options=options, initial=first, spread=True)]

    def roll(self, play: Play) -> Choices:
        return self.rolled(play, {"dropped": play.dice.pick(self.rolled_traits).slug})

    def tally(self, scene: Scene, choices: Choices) -> str:
        return " ".join(f"{each.name}: {each.text}" for each in self.rows(scene, choices))

    def summary(self, scene: Scene, choices: Choices) -> str:
        first, second, flaw = self.rows(scene, choices)
        return f"{first.name} and {second.name.lower()}, but {flaw.name.lower()}"

    def rows(self, scene: Scene, choices: Choices) -> list[Trait]:
        *kept, dropped = sorted(
            self.rolled_traits, key=lambda each: each.slug == choices["dropped"]
        )
        return as_listed(scene, [*kept, OPPOSITE[dropped]])
