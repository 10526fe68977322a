"""Kinds of weapon: how long each is, what it is the tool for, and what its talent unlocks."""

from enum import Enum, auto
from typing import NamedTuple

from characters.rules.attacks import FISTS, Weapon
from characters.rules.conditions import conditions_with
from characters.rules.items import Item
from characters.rules.rows import Condition, foe_numbers
from characters.rules.rulesets.talent.content import ARCHERY, FIGHTING, has_talent
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet, Thing
from sessions.engine.inputs import Choice, Option
from sessions.engine.rolls import Origin


class Property(Enum):
    PIERCES = auto()
    MAULS = auto()
    DISARMS = auto()
    THROWS = auto()
    SEIZES = auto()
    SKEWERS = auto()


class Kind(NamedTuple):
    """With no `talent`, it takes none. It is the tool hand to hand if `close`, else if `far`."""

    name: str
    length: int
    special: Property | None = None
    talent: str = FIGHTING
    close: bool = False
    far: bool = True

    @property
    def is_ranged(self) -> bool:
        return self.talent != FIGHTING


UNARMED = Kind("none", 0, far=False)
CLAWS = Kind("claws", 1, close=True)
_OTHER, _OTHER_RANGED = Kind("other", 2), Kind("other", 0, talent=ARCHERY)
KINDS = {
    kind.name: kind
    for kind in (
        Kind("knife", 1, Property.PIERCES, close=True, far=False),
        Kind("sword", 2, Property.DISARMS),
        Kind("axe", 2, Property.MAULS),
        Kind("club", 2, Property.THROWS),
        Kind("spear", 3, Property.SEIZES),
        Kind("bow", 0, Property.SKEWERS, ARCHERY),
        Kind("crossbow", 0, Property.PIERCES, ""),
        Kind("gun", 0, Property.MAULS, ""),
    )
}
_FOES_KINDS = KINDS | {kind.name: kind for kind in (CLAWS, UNARMED)}

DISARMED = Condition(
    name="Disarmed",
    text="You fight unarmed until you recover your weapon.",
    effect="talent-disarmed",
    origin=Origin.OURS,
)

ITEMS_KIND = Choice(
    "effect",
    "Kind of weapon",
    options=[Option("", "None of these"), *(Option(name, name.title()) for name in KINDS)],
    required=False,
)
FOES_WEAPON = Choice(
    "weapon", "Weapon", options=[Option(name, name) for name in _FOES_KINDS], initial="sword"
)
FOES_TALENT = Choice(
    "talent", "Talent", options=[Option(x, x) for x in ("no", "yes", "master")], initial="no"
)


def kind_of(sheet: Sheet, weapon: Weapon) -> Kind:
    if conditions_with(sheet, DISARMED.effect):
        return UNARMED
    if sheet.is_foe:
        return _foes_kind(sheet)
    if weapon == FISTS:
        return UNARMED
    return KINDS.get(weapon.effect, _OTHER_RANGED if weapon.ranged else _OTHER)


def guard_of(scene: Scene, sheet: Sheet) -> Kind:
    """What they meet an attack with: the longest weapon that they have."""
    if conditions_with(sheet, DISARMED.effect):
        return UNARMED
    if sheet.is_foe:
        return _foes_kind(sheet)
    kinds = [kind_of(sheet, Weapon.of(it)) for it in sheet.all(Item) if it.deals and it.quantity]
    arms = (offer.subject for addon in scene.rules.addons for offer in addon.arms(scene, sheet))
    kinds += [_OTHER for each in arms if isinstance(each, Thing)]
    return max(kinds, key=lambda kind: kind.length, default=UNARMED)


def is_talented(sheet: Sheet, talent: str) -> bool:
    return not talent or has_talent(sheet, talent) or foe_numbers(sheet).get("talent", "no") != "no"


def unlocked(sheet: Sheet, kind: Kind) -> Property | None:
    is_master = has_talent(sheet, kind.name) or foe_numbers(sheet).get("talent") == "master"
    return kind.special if is_master else None


def _foes_kind(foe: Sheet) -> Kind:
    return _FOES_KINDS[foe_numbers(foe)["weapon"]]
