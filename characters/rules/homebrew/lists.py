"""Which lists can be changed."""

from collections.abc import Iterable
from typing import Any

from characters.rules.acting.house_rules import HOUSE_RULE_LIST
from characters.rules.basics.edits import CONDITIONS
from characters.rules.catalogue import Brewable
from characters.rules.creation.class_list import CLASS_LIST
from characters.rules.modules import AddOn, Ruleset


def lists_of(ruleset: Ruleset, addons: Iterable[AddOn]) -> list[Brewable[Any]]:
    """Return the lists that a GM or a pack can change, in a game with these add-ons."""
    gear = [Brewable(ruleset.gear, "Gear", "an item")] if ruleset.gear.id else []
    of_addons = (each for addon in addons for each in addon.brewables)
    conditions = Brewable(CONDITIONS, "Conditions", "a condition")
    own = [ruleset.stat_list, *ruleset.brewables]
    return [HOUSE_RULE_LIST, CLASS_LIST, *own, *gear, *of_addons, conditions]
