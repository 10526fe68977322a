"""Homebrew: the GM adds to, changes and hides the content that a campaign picks from."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from characters.rules.acting.house_rules import HOUSE_RULE_LIST
from characters.rules.basics.edits import CONDITIONS
from characters.rules.catalogue import Brewable
from characters.rules.chapters import read_rules
from characters.rules.creation.class_list import CLASS_LIST
from characters.rules.homebrew.editor import ListEditor
from characters.rules.modules import AddOn, Module, Ruleset
from characters.rules.scene import Scene
from sessions.engine.audience import Player
from sessions.engine.panels import Area, Panel, Screen, ScreenPanel

HOMEBREW = Module(
    id="homebrew",
    name="Homebrew",
    summary="Add to the lists that characters are made from, change what is there, or hide it.",
    credit="the gmtools project",
    rules=read_rules(__name__),
)


def lists_of(ruleset: Ruleset, addons: Iterable[AddOn]) -> list[Brewable[Any]]:
    """Return the lists that a GM or a pack can change, in a game with these add-ons."""
    gear = [Brewable(ruleset.gear, "Gear", "an item")] if ruleset.gear.id else []
    of_addons = (each for addon in addons for each in addon.brewables)
    conditions = Brewable(CONDITIONS, "Conditions", "a condition")
    own = [ruleset.stat_list, *ruleset.brewables]
    return [HOUSE_RULE_LIST, CLASS_LIST, *own, *gear, *of_addons, conditions]


def homebrew_for(ruleset: Ruleset, addons: Sequence[AddOn]) -> Module:
    """Return the homebrew module, with moves and a panel for each list that these rules use."""
    editors = [ListEditor(each) for each in lists_of(ruleset, addons)]
    panels: list[ScreenPanel] = [_introduction, *(editor.panel for editor in editors)]
    return replace(
        HOMEBREW,
        moves=[move for editor in editors for move in editor.moves],
        screens=[Screen(id="homebrew", title="Homebrew", area=Area.PREP, panels=panels)],
    )


def _introduction(scene: Scene, gm: Player) -> Panel:
    return Panel(
        id="homebrew",
        title="This campaign's lists",
        chapter="homebrew",
        empty="Pickers and random rolls use the lists as you have them here. "
        "Characters keep what they have already taken.",
    )
