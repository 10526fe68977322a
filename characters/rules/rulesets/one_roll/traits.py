"""The six traits and their flaws: one roll for three, and one choice of which turns sour."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from characters.rules.basics.edits import BY_HAND
from characters.rules.catalogue import Catalogue, give
from characters.rules.rows import Trait
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.steps import Step
from sessions.engine.inputs import Choice, Choices, Input, Option
from sessions.engine.moves import Move, move
from sessions.engine.refusals import Refusal

_HERE = "characters.rules.rulesets.one_roll"

TRAITS = Catalogue.load(Trait(group="trait"), _HERE, "traits.toml")
FLAWS = Catalogue.load(Trait(group="flaw"), _HERE, "flaws.toml")

STRONG, FAST, TOUGH, SMART, WISE, CHARMING = TRAITS.rows
WEAK, CLUMSY, SICKLY, DULL, FOOLISH, OFF_PUTTING = FLAWS.rows
OPPOSITE = dict(zip(TRAITS.rows, FLAWS.rows, strict=True))
_OPPOSITE_OF = {one.slug: other for pair in OPPOSITE.items() for one, other in (pair, pair[::-1])}

# The post's table is every three of the six, in this order.
_TABLE = {str(face): three for face, three in enumerate(combinations(TRAITS.rows, 3), start=1)}


def has(sheet: Sheet, trait: Trait) -> bool:
    return any(each.slug == trait.slug for each in sheet.marked(Trait, trait.group))


def _listed(traits: Sequence[Trait]) -> str:
    return ", ".join(each.name for each in traits).capitalize()


class RollStep(Step):
    id = "traits"
    title = "Traits"
    hint = "The one roll: a d20 gives you three traits."

    def inputs(self, scene: Scene) -> Sequence[Input]:
        options = [Option(face, f"{face}. {_listed(three)}") for face, three in _TABLE.items()]
        return [Choice("face", "Three traits", options=options)]

    def roll(self, play: Play) -> Choices:
        return self.rolled(play, {"face": str(play.dice.die(20))})

    def summary(self, scene: Scene, choices: Choices) -> str:
        return _listed(_TABLE[choices["face"]])

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        """The flaw's step gives them, once it is known which two are kept."""


class FlawStep(Step):
    id = "flaw"
    title = "Flaw"
    hint = "The one choice: keep two, and the third turns into its opposite."
    follows = (RollStep.id,)

    @property
    def three(self) -> Sequence[Trait]:
        return _TABLE[self.earlier[RollStep.id]["face"]]

    def inputs(self, scene: Scene) -> Sequence[Input]:
        options = [Option(each.slug, each.name) for each in self.three]
        first = options[0].value
        return [Choice("dropped", "Give up", options=options, initial=first, spread=True)]

    def roll(self, play: Play) -> Choices:
        return self.rolled(play, {"dropped": play.dice.pick(self.three).slug})

    def tally(self, scene: Scene, choices: Choices) -> str:
        return " ".join(f"{each.name}: {each.text}" for each in self._rows(choices))

    def summary(self, scene: Scene, choices: Choices) -> str:
        first, second, flaw = self._rows(choices)
        return f"{first.name} and {second.slug}, but {flaw.slug}"

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        for row in self._rows(choices):
            give(play, row, to=character.key, quietly=True)

    def _rows(self, choices: Choices) -> list[Trait]:
        *kept, dropped = sorted(self.three, key=lambda each: each.slug == choices["dropped"])
        return [*kept, OPPOSITE[dropped]]


def _adding(rows: Catalogue[Trait]) -> Move:
    kind = rows.blank.group

    @move(
        f"one-roll.{kind}.add",
        f"Add a {kind}",
        on=Character,
        inputs=lambda scene, who: [rows.picker(scene, kind, kind.title(), owner=who.key)],
    )
    def add(play: Play, character: Character, **choices: Any) -> None:
        row = rows.checked(play.scene, choices, kind, character.key)
        opposite = _OPPOSITE_OF.get(row.slug)
        if opposite and has(play.scene.sheet_of(character), opposite):
            raise Refusal(f"{character.name} is {opposite.slug}. Remove that first.", field=kind)
        play.title = BY_HAND
        give(play, row)

    return add


MOVES = (_adding(TRAITS), _adding(FLAWS))
