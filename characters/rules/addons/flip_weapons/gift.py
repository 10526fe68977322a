"""A flip weapon as a new character's gift."""

from collections.abc import Sequence

from characters.rules.addons.flip_weapons.weapon import WEAPONS, weapon_picker
from characters.rules.catalogue import give
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character
from characters.rules.steps import Step
from sessions.engine.inputs import Choices, Input


class WeaponGift(Step):
    id = "flip-weapon"
    title = "A flip weapon"
    hint = "Two weapons in one, and it chooses which."

    def inputs(self, scene: Scene) -> Sequence[Input]:
        return [weapon_picker(scene)]

    def roll(self, play: Play) -> Choices:
        return {"weapon": play.dice.pick(WEAPONS.rows).name}

    def check(self, scene: Scene, choices: Choices) -> None:
        WEAPONS.checked(scene, choices, "weapon")

    def summary(self, scene: Scene, choices: Choices) -> str:
        return f"The flip weapon {WEAPONS.picked(choices, 'weapon').name}"

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        give(play, WEAPONS.picked(choices, "weapon"), to=character.key, quietly=True)
