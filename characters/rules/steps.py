"""The steps of making a character. Each can be rolled, or picked and typed."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Self

from msgspec import Struct, convert

from characters.rules.catalogue import read_content
from characters.rules.scene import Play, Scene
from characters.rules.sheet import NAME, Character
from sessions.engine.inputs import Choice, Choices, Input, Option


class Step(ABC):
    """Rolling a step gives the same choices as filling in its inputs would.

    It finds the answers to the steps that it `follows` in `earlier`. When one of those changes its
    own answer is dropped, unless it `can_stand` and still passes its check.
    """

    id: str
    title: str
    hint: str = ""
    follows: Sequence[str] = ()
    can_stand: bool = False
    earlier: Mapping[str, Choices] = {}

    def given(self, answers: Mapping[str, Choices]) -> Self:
        step = copy(self)
        step.earlier = answers
        return step

    @abstractmethod
    def inputs(self, scene: Scene) -> Sequence[Input]: ...

    @abstractmethod
    def roll(self, play: Play) -> Choices:
        """Throw the step's dice, and say what they gave."""

    @abstractmethod
    def summary(self, scene: Scene, choices: Choices) -> str: ...

    @abstractmethod
    def apply(self, play: Play, character: Character, choices: Choices) -> None: ...

    def check(self, scene: Scene, choices: Choices) -> None:  # noqa: B027
        """Raise a refusal if the choices do not go together, or the scene bars them."""

    def tally(self, scene: Scene, choices: Choices) -> str:
        """What its form shows as it is filled in, such as what is left of a budget."""
        return ""

    def is_asked(self, scene: Scene) -> bool:
        return True

    def can_roll(self, scene: Scene) -> bool:
        return True

    def rolled(self, play: Play, choices: Choices) -> Choices:
        play.say(f"{self.title}: {self.summary(play.scene, choices)}")
        return choices


class _Names(Struct, forbid_unknown_fields=True):
    given: list[str]
    bynames: list[str]


class NameStep(Step):
    id = "name"
    title = "Name"
    hint = "What the table will shout when things go wrong."

    def __init__(self, package: str = "characters.rules", file: str = "content/names.toml") -> None:
        self.names = convert(read_content(package, file), _Names)

    def inputs(self, scene: Scene) -> Sequence[Input]:
        return [NAME]

    def roll(self, play: Play) -> Choices:
        in_use = {sheet.name.split()[0] for sheet in play.scene.party}
        given = [name for name in self.names.given if name not in in_use] or self.names.given
        name = f"{play.dice.pick(given)} {play.dice.pick(self.names.bynames)}"
        return self.rolled(play, {"name": name})

    def summary(self, scene: Scene, choices: Choices) -> str:
        return str(choices["name"])

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        play.set(character, "", name=choices["name"])


class GiftStep(Step):
    """One of the gifts that the campaign's add-ons offer, each of which is a step itself."""

    id = "gift"
    title = "Starting gift"
    hint = "One remarkable thing to begin with. The GM has more to hand out."

    def __init__(self, gifts: Sequence[Step]) -> None:
        self.gifts = {gift.id: gift for gift in gifts}

    def inputs(self, scene: Scene) -> Sequence[Input]:
        options = [
            Option(gift.id, gift.title, gift.hint, gift.inputs(scene))
            for gift in self.gifts.values()
        ]
        return [Choice("gift", "Gift", options=[*options, Option("none", "No gift")])]

    def roll(self, play: Play) -> Choices:
        gifts = [gift for gift in self.gifts.values() if gift.can_roll(play.scene)]
        if not gifts:
            return self.rolled(play, {"gift": "none"})
        gift = play.dice.pick(gifts)
        return self.rolled(play, {"gift": gift.id, **gift.roll(play)})

    def summary(self, scene: Scene, choices: Choices) -> str:
        gift = self.gifts.get(choices["gift"])
        return gift.summary(scene, choices) if gift else "No gift"

    def check(self, scene: Scene, choices: Choices) -> None:
        if gift := self.gifts.get(choices["gift"]):
            gift.check(scene, choices)

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        if gift := self.gifts.get(choices["gift"]):
            gift.apply(play, character, choices)
