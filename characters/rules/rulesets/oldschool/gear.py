"""Old-school gear, and what each class sets out wearing."""

from characters.rules.catalogue import Catalogue
from characters.rules.creation.classes import Class, ClassStep
from characters.rules.items import Item
from characters.rules.scene import Scene
from characters.rules.shared.outfitting import GearStep
from sessions.engine.inputs import Number

GEAR = Catalogue.load(Item(), "characters.rules.rulesets.oldschool", "gear.toml")
ARMOUR = Number("armour", "Armour", least=0, most=6, hint="What it adds to AC.")

_WORN = {
    Class.FIGHTER: ("Chain mail",),
    Class.CLERIC: ("Leather armour", "Shield"),
    Class.THIEF: ("Leather armour",),
    Class.WIZARD: ("Spellbook",),
}


class KitStep(GearStep):
    follows = (ClassStep.id,)
    can_stand = True

    def __init__(self) -> None:
        issued = {name for names in _WORN.values() for name in names}
        choosable = GEAR.where(lambda item: not item.armour and item.name not in issued)
        super().__init__(choosable, usual=("Rope", "Torches"))
        self.hint += " Your class adds its armour, or a spellbook."

    def issued(self, scene: Scene) -> list[Item]:
        worn = _WORN[Class(self.earlier[ClassStep.id]["chosen"])]
        return [item for place, item in GEAR.by_place(scene).items() if place in worn]
