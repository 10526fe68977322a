"""Homebrew: the GM adds to, changes and hides the content that a campaign picks from."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from characters.rules.basics.kit import CONDITIONS
from characters.rules.catalogue import Brewable
from characters.rules.chapters import read_rules
from characters.rules.homebrew import moves, panels
from characters.rules.modules import AddOn, Module, Ruleset
from sessions.engine.panels import Screen, ScreenPanel

HOMEBREW = Module(
    id="homebrew",
    name="Homebrew",
    summary="Add to the lists that characters are made from, change what is there, or hide it.",
    credit="the gmtools project",
    rules=read_rules(__name__),
)


def homebrew_for(ruleset: Ruleset, addons: Sequence[AddOn]) -> Module:
    """The module, with moves and a panel for each list that these rules use."""
    gear = [Brewable(ruleset.gear, "Gear", "an item")] if ruleset.gear.id else []
    of_addons = (each for addon in addons for each in addon.brewables)
    lists = [
        *ruleset.brewables,
        *gear,
        *of_addons,
        Brewable(CONDITIONS, "Conditions", "a condition"),
    ]
    kettles = [moves.Kettle(each) for each in lists]
    shown: list[ScreenPanel] = [
        panels.preface,
        *(partial(panels.changes, each) for each in kettles),
    ]
    return replace(
        HOMEBREW,
        moves=[move for kettle in kettles for move in kettle.moves],
        screens=[Screen(id="homebrew", title="Homebrew", panels=shown)],
    )
