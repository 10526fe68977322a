"""A flip weapon as a new character's gift."""

from collections.abc import Sequence

from characters.rules.addons.flip_weapons.weapon import WEAPONS, weapon_picker
from characters.rules.catalogue import give, name_picked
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

    def can_roll(self, scene: Scene) -> bool:
        return bool(WEAPONS.rows_in(scene))

    def roll(self, play: Play) -> Choices:
        return {"weapon": play.dice.pick(WEAPONS.rows_in(play.scene)).name}

    def check(self, scene: Scene, choices: Choices) -> None:
        WEAPONS.checked(scene, choices, "weapon")

    def summary(self, scene: Scene, choices: Choices) -> str:
        return f"The flip weapon {name_picked(choices, 'weapon')}"

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        give(play, WEAPONS.picked(play.scene, choices, "weapon"), to=character.key, quietly=True)
