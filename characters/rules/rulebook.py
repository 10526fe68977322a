"""A campaign's rules: one ruleset and its add-ons, with the moves that all games share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from characters.rules import panels, pauses
from characters.rules.events import Died, Expired, Retiring
from characters.rules.fights import foes
from characters.rules.fights import moves as fighting
from characters.rules.modules import AddOn, Listeners, Module, Overview, Ruleset
from characters.rules.moves import campaign, creation, deaths, edits, health, kit, roster
from characters.rules.rows import Template
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.steps import GiftStep, NameStep, Step
from characters.rules.vitality import come_round
from sessions.engine.moves import Move
from sessions.engine.panels import Panel
from sessions.engine.table_moves import TABLE_MOVES

BASICS = "basics"


@dataclass(frozen=True)
class Rulebook:
    ruleset: Ruleset
    addons: Sequence[AddOn]

    @property
    def modules(self) -> list[Module]:
        return [self.ruleset, *self.addons]

    @cached_property
    def listeners(self) -> list[Listeners]:
        first: Listeners = {Died: pauses.on_going, Retiring: pauses.on_going}
        return [first, *(module.listeners for module in self.modules), {Expired: deaths.on_expiry}]

    @cached_property
    def initiative(self) -> Callable[[Scene, Sheet], tuple[int, ...]] | None:
        return next((each.initiative for each in reversed(self.modules) if each.initiative), None)

    def on_a_rise(self, play: Play, character: Character) -> None:
        """HP that comes with a higher maximum brings someone round, as any other would."""
        come_round(play, character)

    def template(self, track: str, held: int) -> Template:
        return next(each.tracks[track] for each in self.addons if track in each.tracks)(held)

    @cached_property
    def steps(self) -> list[Step]:
        gifts = [addon.gift for addon in self.addons if addon.gift and self.ruleset.gives_gift]
        return [NameStep(), *self.ruleset.steps, *([GiftStep(gifts)] if gifts else [])]

    @cached_property
    def moves(self) -> dict[str, Move]:
        shared = (campaign, creation, deaths, edits, fighting, foes, health, kit, roster)
        chapters = [
            (BASICS, TABLE_MOVES),
            *((BASICS, group.MOVES) for group in shared),
            *((self.ruleset.id, creation.moves_of(step)) for step in self.steps),
            *((module.id, module.moves) for module in self.modules),
        ]
        return {
            move.id: replace(move, chapter=chapter) for chapter, moves in chapters for move in moves
        }

    @property
    def overviews(self) -> list[Overview]:
        return [overview for module in self.modules for overview in module.overviews]

    def panels(self, scene: Scene, sheet: Sheet) -> list[Panel]:
        chapters = [
            *((module.id, module.panels) for module in self.modules),
            (BASICS, [panels.remains, panels.gear, panels.conditions]),
            (self.ruleset.id, self.ruleset.back_panels),
        ]
        return [
            replace(panel(scene, sheet), chapter=chapter)
            for chapter, drawn in chapters
            for panel in drawn
        ]
