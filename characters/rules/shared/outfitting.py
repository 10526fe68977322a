"""The usual starting gear: a weapon, two useful things and some money."""

from collections.abc import Sequence
from functools import partial

from characters.rules.basics.kit import GEAR, describe
from characters.rules.catalogue import Catalogue, drawn, give, name_picked
from characters.rules.items import Damage, Item
from characters.rules.scene import Play, Scene
from characters.rules.sheet import MONEY, Character
from characters.rules.steps import Step
from sessions.engine.inputs import Choices, Input, filled
from sessions.engine.text.wording import counted


class GearStep(Step):
    """The step that picks starting gear. `usual` names the two things that its form starts on."""

    id = "gear"
    title = "Gear"

    def __init__(
        self,
        gear: Catalogue[Item] = GEAR,
        *,
        usual: tuple[str, str] = ("Rope", "Lantern"),
        coin: str = "coin",
    ) -> None:
        self.weapons = gear.where(lambda item: bool(item.deals), Item(damage=Damage.ORDINARY))
        self.sundries = gear.where(lambda item: not item.deals)
        self.pickers = {
            "weapon": ("Weapon", self.weapons),
            "first": ("A useful thing", self.sundries),
            "second": ("Another", self.sundries),
        }
        self.hint = f"A weapon, two useful things and 3d6 × 10 {coin}s."
        self.usual, self.coin = usual, coin

    def inputs(self, scene: Scene) -> Sequence[Input]:
        pickers = [
            catalogue.picker(scene, name, label, note=partial(describe, scene))
            for name, (label, catalogue) in self.pickers.items()
        ]
        first, second = self.usual
        return filled([*pickers, MONEY], {"first": first, "second": second, "money": 100})

    def weapons_to_roll(self, scene: Scene) -> Sequence[Item]:
        return self.weapons.rows_in(scene)

    def roll(self, play: Play) -> Choices:
        weapon = drawn(play.dice, self.weapons_to_roll(play.scene), "weapon")
        sundries = drawn(play.dice, self.sundries.rows_in(play.scene), "first", "second")
        return self.rolled(play, {**weapon, **sundries, "money": 10 * play.dice.total(3, 6)})

    def check(self, scene: Scene, choices: Choices) -> None:
        self._chosen(scene, choices)

    def summary(self, scene: Scene, choices: Choices) -> str:
        names = [name_picked(choices, name) for name in self.pickers if choices[name]]
        names += [item.name for item in self.issued(scene)]
        return ", ".join([*names, counted(choices["money"], self.coin)])

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        for item in (*self._chosen(play.scene, choices), *self.issued(play.scene)):
            give(play, item, to=character.key, quietly=True)
        play.add(character, "money", choices["money"])

    def issued(self, scene: Scene) -> list[Item]:
        """Return what every character gets besides what they chose."""
        return []

    def _chosen(self, scene: Scene, choices: Choices) -> list[Item]:
        return [
            catalogue.checked(scene, choices, name)
            for name, (_, catalogue) in self.pickers.items()
            if choices[name]
        ]
