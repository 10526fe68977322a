"""Old-school gear, and the numbers that are derived from scores, class and gear."""

from characters.rules.catalogue import Catalogue
from characters.rules.creation.classes import Class, ClassStep, chosen_class, class_of, hit_die_of
from characters.rules.items import Item
from characters.rules.modifiers import Modifier, Sum
from characters.rules.rows import foe_number
from characters.rules.scene import Scene
from characters.rules.shared.d20 import steps_up_in_combat
from characters.rules.shared.six_stats import modifier
from characters.rules.shared.steps import GearStep
from characters.rules.sheet import Sheet
from sessions.engine.inputs import Number

USUAL_DC = 12
WORST_AC, USUAL_AC, BEST_AC = 10, 12, 16
CASTS_WITH: dict[Class | None, str] = {Class.WIZARD: "int", Class.CLERIC: "wis"}

FOE_TRAITS = (
    Number("ac", "AC", least=1, most=30, initial=USUAL_AC),
    Number("attack", "Attack", least=-5, most=20, initial=1),
)
TARGETS_AC = Number("armour", "Target's AC", least=1, most=30, initial=USUAL_AC, required=False)

_HIT_DICE: dict[Class | None, int] = {Class.FIGHTER: 8, Class.CLERIC: 6}

GEAR = Catalogue.load(Item(), __package__, "gear.toml")
ARMOUR = Number("armour", "Armour", least=0, most=6, hint="What it adds to AC.")

# What each class is given, besides the gear that the player chooses.
_ISSUED = {
    Class.FIGHTER: ("Chain mail",),
    Class.CLERIC: ("Leather armour", "Shield"),
    Class.THIEF: ("Leather armour",),
    Class.WIZARD: ("Spellbook",),
}


def hit_die(sheet: Sheet) -> int:
    return hit_die_of(sheet) or _HIT_DICE.get(class_of(sheet), 4)


def starting_hp(sheet: Sheet) -> Sum:
    return Sum.of("hit die", hit_die(sheet)).plus([modifier(sheet, "con")]).at_least(1)


def armour_class(sheet: Sheet) -> Sum:
    """Add up AC. Only the best suit counts, plus each different piece that is worth 1."""
    if stated := foe_number(sheet, "ac", ""):
        return Sum(stated)
    worn = [Modifier(it.name, it.armour, it.key) for it in sheet.all(Item) if it.quantity]
    suits = sorted((each for each in worn if each.amount > 1), key=lambda each: each.amount)
    pieces = {each.label.casefold(): each for each in worn if each.amount == 1}.values()
    bare = Sum.of("", WORST_AC).plus([modifier(sheet, "dex")])
    return bare.plus([*suits[-1:], *pieces]).at_least(WORST_AC).at_most(BEST_AC)


def attack_bonus(scene: Scene, sheet: Sheet, *, ranged: bool) -> Sum:
    if stated := foe_number(sheet, "attack"):
        return Sum(stated)
    adds_level = class_of(sheet) is Class.FIGHTER and not steps_up_in_combat(scene, sheet)
    level = sheet.character.level if adds_level else 0
    return Sum((modifier(sheet, "dex" if ranged else "str"),)).plus([Modifier("level", level)])


class ClassGearStep(GearStep):
    follows = (ClassStep.id,)
    keeps_answer = True

    def __init__(self) -> None:
        issued = {name for names in _ISSUED.values() for name in names}
        choosable = GEAR.where(lambda item: not item.armour and item.name not in issued)
        super().__init__(choosable, usual=("Rope", "Torches"))
        self.hint += " Your class adds its armour, or a spellbook."

    def issued(self, scene: Scene) -> list[Item]:
        chosen = chosen_class(scene, self.earlier)
        worn = _ISSUED[chosen.kind_of] if chosen and chosen.kind_of and not chosen.gear else ()
        return [item for place, item in GEAR.by_place(scene).items() if place in worn]
