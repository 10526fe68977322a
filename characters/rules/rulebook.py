"""A campaign's rules: one ruleset and its add-ons, with the moves that all games share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from characters.rules import panels, pauses, settling
from characters.rules.events import Died, Expired, FightEnding, Rested, Retiring
from characters.rules.fights import foes
from characters.rules.fights import moves as fighting
from characters.rules.modules import AddOn, Listeners, Module, Overview, Ruleset, SheetPanel
from characters.rules.moves import (
    campaign,
    creation,
    deaths,
    edits,
    health,
    kit,
    rests,
    roster,
    switches,
)
from characters.rules.rows import Template
from characters.rules.scene import Play, Scene
from characters.rules.screens import Screen, ScreenPanel, merged
from characters.rules.sheet import Character, Row, Sheet
from characters.rules.steps import GiftStep, NameStep, Step
from sessions.engine.moves import Move
from sessions.engine.panels import Layout, Panel
from sessions.engine.records import Prompt, Record
from sessions.engine.table_moves import TABLE_MOVES

BASICS = "basics"
_NAME = NameStep()


@dataclass(frozen=True)
class Rulebook:
    """`shelf` holds every add-on that there is, in registry order.

    `fixtures` are the modules that every campaign has, besides the basics.
    """

    ruleset: Ruleset
    addons: Sequence[AddOn]
    shelf: Sequence[AddOn]
    fixtures: Sequence[Module]
    with_addons: Callable[..., "Rulebook"]

    @cached_property
    def modules(self) -> list[Module]:
        return [self.ruleset, *self.addons, *self.fixtures]

    @cached_property
    def listeners(self) -> list[Listeners]:
        first: Listeners = {Died: pauses.on_going, Retiring: pauses.on_going, Rested: rests.on_rest}
        last: Listeners = {Expired: deaths.on_expiry, FightEnding: rests.on_fight_ending}
        return [first, *(module.listeners for module in self.modules), last]

    @cached_property
    def initiative(self) -> Callable[[Scene, Sheet], tuple[int, ...]] | None:
        return next((each.initiative for each in reversed(self.modules) if each.initiative), None)

    def has(self, addon_id: str) -> bool:
        return any(addon.id == addon_id for addon in self.addons)

    @property
    def shows_hp(self) -> bool:
        return any(module.spends_hp for module in self.modules)

    def stows(self, record: Record) -> bool:
        """Whether it belongs to an add-on that is off."""
        if isinstance(record, Prompt):
            return record.move not in self.moves
        is_marked = isinstance(record, Row) and record.mark in self._stowed
        return is_marked or type(record) in self._stowed

    def stows_any(self, scene: Scene) -> bool:
        on_sheets = (sheet.sorts & self._stowed for sheet in scene.sheets.values())
        return any(on_sheets) or any(map(self.stows, scene.loose))

    @cached_property
    def _stowed(self) -> set[type[Record] | str]:
        return {kept for addon in self.shelf if not self.has(addon.id) for kept in addon.keeps}

    @cached_property
    def marks_at_zero(self) -> set[str]:
        return {mark for addon in self.shelf for mark in addon.keeps_at_zero}

    @property
    def keeps_people_up(self) -> bool:
        return any(addon.keeps_at_zero for addon in self.addons)

    def settle(self, play: Play, start: Scene) -> None:
        """A scene reaches these two through its rules, since they are written in its terms."""
        settling.settle(play, start)
        switches.stand_in_for_questions(play, start)

    def check_hp(self, scene: Scene, character: Character) -> None:
        settling.check(scene, character)

    def template(self, track: str, held: int) -> Template:
        return next(each.tracks[track] for each in self.addons if track in each.tracks)(held)

    @cached_property
    def steps(self) -> list[Step]:
        gifts = [addon.gift for addon in self.addons if addon.gift and self.ruleset.gives_gift]
        own = (step for module in self.modules for step in module.steps)
        steps = {step.id: step for step in (_NAME, *own)}
        return [*steps.values(), *([GiftStep(gifts)] if gifts else [])]

    @cached_property
    def moves(self) -> dict[str, Move]:
        shared = (
            campaign,
            creation,
            deaths,
            edits,
            fighting,
            foes,
            health,
            kit,
            rests,
            roster,
            switches,
        )
        chapters = [
            (BASICS, TABLE_MOVES),
            *((BASICS, group.MOVES) for group in shared),
            *((self.ruleset.id, creation.moves_of(step)) for step in self.steps),
            *((module.id, module.moves) for module in self.modules),
        ]
        return {
            move.id: replace(move, chapter=chapter) for chapter, moves in chapters for move in moves
        }

    @cached_property
    def front(self) -> Screen:
        alerts = [alert for module in self.modules for alert in module.alerts]
        return Screen(id="front", title="Party", panels=alerts, for_players=True)

    @cached_property
    def screens(self) -> dict[str, Screen]:
        overviews = [_of(module, each) for module in self.modules for each in module.overviews]
        in_play = [Screen(id="in-play", title="In play", panels=overviews)] if overviews else []
        modules = (*self.fixtures, self.ruleset, *self.addons)
        return merged([*in_play, *(screen for module in modules for screen in module.screens)])

    def panels(self, scene: Scene, sheet: Sheet) -> list[Panel]:
        """What is used most comes first, and what the character lacks is a line at the end."""

        def drawn(*chapters: tuple[str, Sequence[SheetPanel]]) -> list[Panel]:
            return [
                replace(panel(scene, sheet), chapter=chapter)
                for chapter, its_panels in chapters
                for panel in its_panels
            ]

        others = drawn(
            (BASICS, [panels.remains, panels.conditions]),
            *((addon.id, addon.panels) for addon in self.addons if addon.gift),
            (BASICS, [panels.gear]),
            *((addon.id, addon.panels) for addon in self.addons if not addon.gift),
            *((module.id, module.panels) for module in self.fixtures),
            (self.ruleset.id, self.ruleset.back_panels),
        )
        # A leading panel with no empty state is made of buttons, and lacks nothing.
        leading = drawn((self.ruleset.id, self.ruleset.panels))
        lacking = [panel for panel in leading if panel.empty and not panel.cards]
        lacking += [panel for panel in others if not panel.cards]
        return [
            *(panel for panel in leading if panel.cards or not panel.empty),
            *(panel for panel in others if panel.cards),
            *(replace(panel, layout=Layout.LACKING) for panel in lacking),
        ]


def _of(module: Module, overview: Overview) -> ScreenPanel:
    return lambda scene, gm: replace(overview(scene), chapter=module.id)
