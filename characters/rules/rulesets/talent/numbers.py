"""Traits, talents and gear, and the kinds of weapon with their lengths and properties."""

from enum import Enum, auto
from typing import NamedTuple

from characters.rules.attacks import FISTS, Weapon
from characters.rules.basics import gear
from characters.rules.catalogue import Catalogue
from characters.rules.conditions import conditions_with
from characters.rules.items import Item
from characters.rules.rows import Condition, Trait, foe_numbers
from characters.rules.scene import Scene
from characters.rules.shared.rolls import carries
from characters.rules.sheet import Sheet, Thing
from sessions.engine.inputs import Choice, Option
from sessions.engine.rolls import Origin

TRAIT, TALENT = "trait", "talent"
FIGHTING, ARCHERY, WILDERNESS = "fighting", "archery", "wilderness"

TRAITS = Catalogue.load(Trait(group=TRAIT), __package__, "traits.toml")
TALENTS = Catalogue.load(Trait(group=TALENT), __package__, "talents.toml")
OWN_GEAR = Catalogue.load(Item(), __package__, "gear.toml")
GEAR = Catalogue(
    Item(),
    [*OWN_GEAR.rows, *(item for item in gear.GEAR.rows if not item.deals)],
    OWN_GEAR.id,
    effects={**gear.GEAR.effects, **OWN_GEAR.effects},
)

# By the slug of a trait or talent, words in the names of its tools.
_TOOLS = {
    "climbing": ("rope", "spike", "hook"),
    "thievery": ("lockpick",),
    WILDERNESS: ("knife", "tinderbox"),
    "surgery": ("bandage",),
    "tinkering": ("tool",),
    "forgery": ("ink",),
}

DISARMED = Condition(
    name="Disarmed",
    text="You fight unarmed until you recover your weapon.",
    effect="talent-disarmed",
    origin=Origin.OURS,
)
FOES_TALENT = Choice(
    "talent", "Talent", options=[Option(x, x) for x in ("no", "yes", "master")], initial="no"
)


def has_talent(sheet: Sheet, slug: str) -> bool:
    return any(talent.slug == slug for talent in sheet.marked(Trait, TALENT))


def has_tools_for(sheet: Sheet, trait: Trait) -> bool:
    """Return whether the sheet carries a tool for the trait or talent, or it needs none."""
    return trait.slug not in _TOOLS or carries(sheet, _TOOLS[trait.slug])


class Property(Enum):
    """What a kind of weapon does for someone who has the talent for that kind."""

    PIERCES = auto()
    MAULS = auto()
    DISARMS = auto()
    THROWS = auto()
    SEIZES = auto()
    SKEWERS = auto()


class WeaponKind(NamedTuple):
    """A kind of weapon, such as a knife or a bow."""

    name: str
    length: int
    special: Property | None = None
    talent: str = FIGHTING  # Empty if it needs none.
    close: bool = False  # Whether it counts as the tool hand to hand.
    far: bool = True  # Whether it counts as the tool at any other range.

    @property
    def is_ranged(self) -> bool:
        return self.talent != FIGHTING


UNARMED = WeaponKind("none", 0, far=False)
CLAWS = WeaponKind("claws", 1, close=True)
_OTHER, _OTHER_RANGED = WeaponKind("other", 2), WeaponKind("other", 0, talent=ARCHERY)
KINDS = {
    kind.name: kind
    for kind in (
        WeaponKind("knife", 1, Property.PIERCES, close=True, far=False),
        WeaponKind("sword", 2, Property.DISARMS),
        WeaponKind("axe", 2, Property.MAULS),
        WeaponKind("club", 2, Property.THROWS),
        WeaponKind("spear", 3, Property.SEIZES),
        WeaponKind("bow", 0, Property.SKEWERS, ARCHERY),
        WeaponKind("crossbow", 0, Property.PIERCES, ""),
        WeaponKind("gun", 0, Property.MAULS, ""),
    )
}
_FOES_KINDS = KINDS | {kind.name: kind for kind in (CLAWS, UNARMED)}

ITEMS_KIND = Choice(
    "effect",
    "Kind of weapon",
    options=[Option("", "None of these"), *(Option(name, name.title()) for name in KINDS)],
    required=False,
)
FOES_WEAPON = Choice(
    "weapon", "Weapon", options=[Option(name, name) for name in _FOES_KINDS], initial="sword"
)


def kind_of(sheet: Sheet, weapon: Weapon) -> WeaponKind:
    if conditions_with(sheet, DISARMED.effect):
        return UNARMED
    if stated := foe_numbers(sheet).get("weapon"):
        return _FOES_KINDS[stated]
    if weapon == FISTS:
        return UNARMED
    return KINDS.get(weapon.effect, _OTHER_RANGED if weapon.ranged else _OTHER)


def longest_weapon(scene: Scene, sheet: Sheet) -> WeaponKind:
    """Return the kind of weapon that the sheet meets an attack with, which is its longest."""
    if sheet.is_foe or conditions_with(sheet, DISARMED.effect):
        return kind_of(sheet, FISTS)
    kinds = [kind_of(sheet, Weapon.of(it)) for it in sheet.all(Item) if it.deals and it.quantity]
    arms = (offer.subject for addon in scene.rules.addons for offer in addon.attacks(scene, sheet))
    kinds += [_OTHER for each in arms if isinstance(each, Thing)]
    return max(kinds, key=lambda kind: kind.length, default=UNARMED)


def is_talented(sheet: Sheet, talent: str) -> bool:
    return not talent or has_talent(sheet, talent) or foe_numbers(sheet).get("talent", "no") != "no"


def unlocked_property(sheet: Sheet, kind: WeaponKind) -> Property | None:
    is_master = has_talent(sheet, kind.name) or foe_numbers(sheet).get("talent") == "master"
    return kind.special if is_master else None
