"""A campaign's rules: one ruleset and its add-ons, with the moves that all games share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from characters.rules import panels
from characters.rules.modules import AddOn, Module, Overview, Ruleset, SheetPanel
from characters.rules.moves import campaign, creation, edits, health, kit, roster
from characters.rules.steps import GiftStep, NameStep, Step
from sessions.engine.moves import Move
from sessions.engine.table_moves import TABLE_MOVES


@dataclass(frozen=True)
class Rulebook:
    ruleset: Ruleset
    addons: Sequence[AddOn]

    @property
    def modules(self) -> list[Module]:
        return [self.ruleset, *self.addons]

    @cached_property
    def steps(self) -> list[Step]:
        gifts = [addon.gift for addon in self.addons if addon.gift and self.ruleset.gives_gift]
        return [NameStep(), *self.ruleset.steps, *([GiftStep(gifts)] if gifts else [])]

    @cached_property
    def moves(self) -> dict[str, Move]:
        shared = (campaign, creation, edits, health, kit, roster)
        moves = [
            *TABLE_MOVES,
            *(move for group in shared for move in group.MOVES),
            *(move for step in self.steps for move in creation.moves_of(step)),
            *(move for module in self.modules for move in module.moves),
        ]
        return {move.id: move for move in moves}

    @property
    def overviews(self) -> list[Overview]:
        return [overview for module in self.modules for overview in module.overviews]

    @property
    def panels(self) -> list[SheetPanel]:
        return [
            *(panel for module in self.modules for panel in module.panels),
            panels.gear,
            panels.conditions,
            *self.ruleset.back_panels,
        ]
