"""A proven tale as a new character's gift."""

from collections.abc import Sequence

from msgspec.structs import replace

from characters.rules.addons.tales.moves import enter_as_proven, tale_picker
from characters.rules.addons.tales.tale import TALES, Tale
from characters.rules.catalogue import name_picked
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character
from characters.rules.steps import Step
from sessions.engine.inputs import Choices, Input


class TaleGift(Step):
    id = "tale"
    title = "A proven tale"
    hint = "One unlikely story about you is true, and nobody else may tell it."

    def inputs(self, scene: Scene) -> Sequence[Input]:
        return [tale_picker(scene)]

    def can_roll(self, scene: Scene) -> bool:
        return bool(_unclaimed(scene))

    def roll(self, play: Play) -> Choices:
        return {"tale": play.dice.pick(_unclaimed(play.scene)).name}

    def check(self, scene: Scene, choices: Choices) -> None:
        TALES.checked(scene, choices, "tale")

    def summary(self, scene: Scene, choices: Choices) -> str:
        return f"The tale {name_picked(choices, 'tale')}"

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        tale = TALES.picked(play.scene, choices, "tale")
        enter_as_proven(play, replace(tale, owner=character.key))


def _unclaimed(scene: Scene) -> list[Tale]:
    return [tale for tale in TALES.rows_in(scene) if not tale.bar(scene)]
