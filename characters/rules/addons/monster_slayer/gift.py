"""The first slayer template, with its flip weapon, as a new character's gift."""

from collections.abc import Sequence

from characters.rules.addons.flip_weapons.weapon import WEAPONS
from characters.rules.addons.monster_slayer.templates import nth_template
from characters.rules.catalogue import give, name_picked
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character
from characters.rules.steps import Step
from sessions.engine.inputs import Choices, Input

# The gift of a flip weapon alone is on the same form, and has the plainer name.
_WEAPON = "slayer_weapon"


class SlayerGift(Step):
    id = "monster-slayer"
    title = "Monster Slayer A, with a flip weapon"
    hint = "A weapon fit for monsters, +1 HP and +1 on saves."

    def inputs(self, scene: Scene) -> Sequence[Input]:
        return [WEAPONS.picker(scene, _WEAPON, "Flip weapon", note=lambda row: row.up.text)]

    def can_roll(self, scene: Scene) -> bool:
        return bool(WEAPONS.rows_in(scene))

    def roll(self, play: Play) -> Choices:
        return {_WEAPON: play.dice.pick(WEAPONS.rows_in(play.scene)).name}

    def check(self, scene: Scene, choices: Choices) -> None:
        WEAPONS.checked(scene, choices, _WEAPON)

    def summary(self, scene: Scene, choices: Choices) -> str:
        return f"{nth_template(0).name}, with {name_picked(choices, _WEAPON)}"

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        for row in (nth_template(0), WEAPONS.picked(play.scene, choices, _WEAPON)):
            give(play, row, to=character.key, quietly=True)
