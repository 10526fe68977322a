"""A rulebook holds the modules that one campaign plays with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from characters.rules.modifiers import Target
from characters.rules.modules import AddOn, Listeners, ModifierRule, Module, Ruleset
from characters.rules.rows import Condition, Pool, Template, Trait
from characters.rules.sheet import AnyPlay, AnyScene, Sheet
from characters.rules.steps import GiftStep, Step, in_order
from sessions.engine.moves import Move
from sessions.engine.panels import Layout, Pane, Panel, Screen, ScreenPanel, merged_screens
from sessions.engine.records import Prompt, Record

IN_PLAY = "in-play"  # The id of the screen that gathers the modules' overviews.

_MARKED = (Pool, Trait, Condition, Template)


@dataclass(frozen=True)
class Rulebook:
    """A campaign's modules, with their hooks gathered in order. `registry.rulebook` makes one."""

    basics: Module
    ruleset: Ruleset
    addons: Sequence[AddOn]  # The add-ons that are on.
    all_addons: Sequence[AddOn]  # Every add-on, on or off, in registry order.
    always_on: Sequence[Module]  # The modules that every campaign has, besides the basics.
    with_addons: Callable[..., "Rulebook"]  # Takes add-on ids, and keeps the ruleset.
    # Makes the changes that follow from a move or an undo, given the scene that it began with.
    settle: Callable[[AnyPlay, AnyScene], None]

    @cached_property
    def modules(self) -> list[Module]:
        return [self.basics, self.ruleset, *self.addons, *self.always_on]

    @cached_property
    def listeners(self) -> list[Listeners]:
        return [module.listeners for module in self.modules if module.listeners]

    @cached_property
    def modifiers(self) -> dict[Target, list[ModifierRule]]:
        return {
            target: [each.modifiers[target] for each in self.modules if target in each.modifiers]
            for target in Target
        }

    @cached_property
    def initiative(self) -> Callable[[AnyScene, Sheet], tuple[int, ...]] | None:
        return next((each.initiative for each in reversed(self.modules) if each.initiative), None)

    def has(self, addon_id: str) -> bool:
        return any(addon.id == addon_id for addon in self.addons)

    @property
    def shows_hp(self) -> bool:
        return any(module.spends_hp for module in self.modules)

    def is_inactive(self, record: Record) -> bool:
        """Return whether the record belongs only to add-ons that are off."""
        if isinstance(record, Prompt):
            return record.move not in self.moves
        is_marked = isinstance(record, _MARKED) and record.mark in self._inactive_marks
        return is_marked or type(record) in self._inactive_marks

    def has_inactive(self, scene: AnyScene) -> bool:
        marks = self._inactive_marks
        on_sheets = any(sheet.kinds_and_marks & marks for sheet in scene.sheets.values())
        return on_sheets or any(map(self.is_inactive, scene.unowned))

    @cached_property
    def _inactive_marks(self) -> set[type[Record] | str]:
        in_play = {kept for module in self.modules for kept in module.keeps}
        return {kept for addon in self.all_addons for kept in addon.keeps} - in_play

    @cached_property
    def marks_at_zero(self) -> set[str]:
        """Return the marks of the rows that end when their owner has any HP.

        An add-on that is off contributes only the marks that no module in play keeps.
        """
        return {
            mark
            for addon in self.all_addons
            for mark in addon.keeps_at_zero
            if self.has(addon.id) or not any(mark in module.keeps for module in self.modules)
        }

    @property
    def keeps_people_up(self) -> bool:
        """Return whether an add-on replaces going down at 0 HP with rules of its own."""
        return any(addon.keeps_at_zero for addon in self.addons)

    @cached_property
    def steps(self) -> list[Step]:
        gifts = [addon.gift for addon in self.addons if addon.gift and self.ruleset.gives_gift]
        steps = {step.id: step for module in self.modules for step in module.steps}
        return [*in_order(steps.values()), *([GiftStep(gifts)] if gifts else [])]

    @cached_property
    def moves(self) -> dict[str, Move]:
        return {
            move.id: replace(move, chapter=module.id)
            for module in self.modules
            for move in module.moves
        }

    @cached_property
    def front(self) -> Screen:
        """Return the party's front page, which is made of every module's alerts."""
        alerts = [alert for module in self.modules for alert in module.alerts]
        return Screen(id="front", title="Party", panels=alerts, for_players=True)

    @cached_property
    def screens(self) -> dict[str, Screen]:
        panels = [_as_screen_panel(each, it) for each in self.modules for it in each.overviews]
        screens = [Screen(id=IN_PLAY, title="In play", panels=panels)] if panels else []
        for module in (*self.always_on, self.ruleset, *self.addons):
            screens += module.screens
        return merged_screens(screens)

    def panels(self, scene: AnyScene, sheet: Sheet) -> list[Panel]:
        """Return a sheet's panels. Within each pane, the most used come first."""

        def build(module: Module) -> list[Panel]:
            return [_fitted(panel(scene, sheet), module) for panel in module.panels]

        own = build(self.ruleset)
        addons = sorted(self.addons, key=lambda addon: not addon.gift)
        return [
            *(panel for panel in own if panel.pane is Pane.SHEET),
            *build(self.basics),
            *(panel for addon in addons for panel in build(addon)),
            *(panel for panel in own if panel.pane is not Pane.SHEET),
            *(panel for module in self.always_on for panel in build(module)),
        ]


def _fitted(panel: Panel, module: Module) -> Panel:
    """Link a panel to its chapter, and cut it to one line if it has only plain buttons to show."""
    has_more = panel.cards or panel.empty or panel.layout in (Layout.ROLLS, Layout.ATTACKS)
    return replace(panel, chapter=module.id, layout=panel.layout if has_more else Layout.LACKING)


def _as_screen_panel(module: Module, overview: Callable[[AnyScene], Panel]) -> ScreenPanel:
    return lambda scene, gm: replace(overview(scene), chapter=module.id)
