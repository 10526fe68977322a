"""The numbers that follow from a character's traits, level and gear."""

from characters.rules.conditions import conditions_with
from characters.rules.items import Bulk, Item
from characters.rules.modifiers import Derived, Modifier, Target
from characters.rules.roles import Role
from characters.rules.rows import Trait, foe_number
from characters.rules.rulesets.one_roll import traits
from characters.rules.rulesets.one_roll.traits import has
from characters.rules.scene import Scene
from characters.rules.shared.armour import armour
from characters.rules.shared.levels import USUAL_HP
from characters.rules.sheet import Sheet

STARTING_HP = 6
CAPACITY = 6
SURPRISED = "surprised"

_WEIGHTS = {Bulk.ORDINARY: 1, Bulk.BULKY: 2}
_TRAIT_FOR = {
    Role.STRENGTH: traits.STRONG,
    Role.AGILITY: traits.FAST,
    Role.TOUGHNESS: traits.TOUGH,
    Role.AWARENESS: traits.WISE,
    Role.INTELLECT: traits.SMART,
    Role.CHARM: traits.CHARMING,
}


def score(sheet: Sheet, role: Role) -> int:
    trait = _TRAIT_FOR[role]
    return 14 if has(sheet, trait) else 7 if has(sheet, traits.OPPOSITE[trait]) else 10


def starting_hp(sheet: Sheet) -> Derived:
    levels = Modifier("levels", USUAL_HP * _levels_gained(sheet))
    return Derived((Modifier("", STARTING_HP),)).plus([_worth(sheet, traits.TOUGH, 2), levels])


def capacity(scene: Scene, sheet: Sheet) -> Derived:
    wits = [_worth(sheet, traits.SMART, 1), _worth(sheet, traits.DULL, -1)]
    return Derived((Modifier("", CAPACITY),)).plus([*wits, *scene.modifiers(sheet, Target.LOAD)])


def load(sheet: Sheet) -> int:
    """A line of gear is one thing whatever its quantity, and all the small ones make one."""
    bulks = [item.bulk for item in sheet.all(Item) if item.quantity]
    return (Bulk.BUNDLED in bulks) + sum(_WEIGHTS.get(bulk, 0) for bulk in bulks)


def excess(scene: Scene, sheet: Sheet) -> int:
    return max(0, load(sheet) - capacity(scene, sheet).total)


def attack_bonus(scene: Scene, sheet: Sheet) -> Derived:
    levels = Modifier("levels", _levels_gained(sheet))
    earned = [_worth(sheet, traits.FAST, 1), levels, _burden(scene, sheet)]
    return Derived().plus(foe_number(sheet, "attack") or earned)


def defense(scene: Scene, sheet: Sheet) -> Derived:
    wary = _worth(sheet, traits.WISE, 0 if conditions_with(sheet, SURPRISED) else 1)
    return armour(sheet).plus(foe_number(sheet, "defense") or [wary, _burden(scene, sheet)])


def _worth(sheet: Sheet, trait: Trait, amount: int) -> Modifier:
    return Modifier(trait.slug, amount if has(sheet, trait) else 0)


def _burden(scene: Scene, sheet: Sheet) -> Modifier:
    return Modifier("load", -excess(scene, sheet))


def _levels_gained(sheet: Sheet) -> int:
    return max(0, sheet.character.level - 1)
