"""Traits, talents and gear."""

from characters.rules.basics import kit
from characters.rules.catalogue import Catalogue
from characters.rules.items import Item
from characters.rules.rows import Trait
from characters.rules.shared.attempts import carries
from characters.rules.sheet import Sheet

TRAIT, TALENT = "trait", "talent"
FIGHTING, ARCHERY, WILDERNESS = "fighting", "archery", "wilderness"

_HERE = "characters.rules.rulesets.talent"
TRAITS = Catalogue.load(Trait(group=TRAIT), _HERE, "traits.toml")
TALENTS = Catalogue.load(Trait(group=TALENT), _HERE, "talents.toml")
OWN_GEAR = Catalogue.load(Item(), _HERE, "gear.toml")
GEAR = Catalogue(
    Item(), [*OWN_GEAR.rows, *(item for item in kit.GEAR.rows if not item.deals)], OWN_GEAR.id
)

_TOOLS = {
    "climbing": ("rope", "spike", "hook"),
    "thievery": ("lockpick",),
    WILDERNESS: ("knife", "tinderbox"),
    "surgery": ("bandage",),
    "tinkering": ("tool",),
    "forgery": ("ink",),
}


def has_talent(sheet: Sheet, slug: str) -> bool:
    return any(talent.slug == slug for talent in sheet.marked(Trait, TALENT))


def has_tools_for(sheet: Sheet, knack: Trait) -> bool:
    """Work that wants no tool is not missing one."""
    return knack.slug not in _TOOLS or carries(sheet, _TOOLS[knack.slug])
