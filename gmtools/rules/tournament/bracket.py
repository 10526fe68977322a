"""A double-elimination bracket, worked out afresh from the draw and the results so far."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct


class Defeat(StrEnum):
    """Of losing a match."""

    CONCEDED = "conceded"
    RING_OUT = "ring-out"
    PASSED_OUT = "passed-out"
    FOUL = "foul"

    @property
    def label(self) -> str:
        deeds = {Defeat.RING_OUT: "Left the ring", Defeat.FOUL: "Tried to kill or maim"}
        return deeds.get(self, self.replace("-", " ").capitalize())


class MatchResult(Struct, frozen=True):
    winner: str
    loser: str
    way: Defeat


class Slot(NamedTuple):
    """An entrant's key or, until that is known, the match that they are `awaited` from."""

    entrant: str = ""
    awaited: str = ""


BYE = Slot()


@dataclass(frozen=True)
class Match:
    """One with a bye in it is never fought, and has no `number`."""

    sides: tuple[Slot, Slot]
    number: str = ""
    result: MatchResult | None = None

    @property
    def entrants(self) -> list[str]:
        return [side.entrant for side in self.sides if side.entrant]

    @property
    def is_ready(self) -> bool:
        return len(self.entrants) == len(self.sides) and not self.result

    @property
    def winner(self) -> Slot:
        if not self.number:
            return next((side for side in self.sides if side != BYE), BYE)
        return Slot(self.result.winner) if self.result else Slot(awaited=f"Winner of {self.number}")

    @property
    def loser(self) -> Slot:
        if not self.number:
            return BYE
        return Slot(self.result.loser) if self.result else Slot(awaited=f"Loser of {self.number}")

    def opponent_of(self, entrant: str) -> str:
        return next(each for each in self.entrants if each != entrant)


Round = list[Match]


class Bracket:
    """Its `matches` are numbered in an order that they can be fought in.

    A result counts only if it is between the two who are in its match.
    """

    def __init__(self, draw: Sequence[str], results: Mapping[str, MatchResult]) -> None:
        self._results = results
        self.matches: list[Match] = []
        self.winners: list[Round] = []
        self.losers: list[Round] = []
        self.finals: list[Match] = []
        if draw:
            self._lay_finals(*self._lay_rounds(_with_byes(draw)))

    @property
    def ready(self) -> list[Match]:
        return [match for match in self.matches if match.is_ready]

    @property
    def results(self) -> list[MatchResult]:
        return [match.result for match in self.matches if match.result]

    @property
    def outcome(self) -> MatchResult | None:
        """The result that settles first and second place."""
        return self.finals[-1].result if self.finals else None

    def next_for(self, entrant: str) -> Match | None:
        return next((match for match in self.ready if entrant in match.entrants), None)

    def wins(self, entrant: str) -> int:
        return sum(result.winner == entrant for result in self.results)

    def losses(self, entrant: str) -> int:
        return sum(result.loser == entrant for result in self.results)

    def _lay_rounds(self, unbeaten: list[Slot]) -> tuple[Slot, Slot]:
        """Returns the two finalists."""
        beaten: list[Slot] = []
        while len(unbeaten) > 1:
            self.winners.append(fought := self._pair_off(unbeaten))
            unbeaten, dropping = [each.winner for each in fought], [each.loser for each in fought]
            if beaten:
                # They cross to the far side, to put off meeting the same opponent again.
                crossed = dropping[::-1] if len(self.winners) % 2 == 0 else dropping
                self.losers.append(list(map(self._match, crossed, beaten)))
            beaten = [each.winner for each in self.losers[-1]] if beaten else dropping
            if len(beaten) > 1:
                self.losers.append(self._pair_off(beaten))
                beaten = [each.winner for each in self.losers[-1]]
        return unbeaten[0], beaten[0]

    def _lay_finals(self, unbeaten: Slot, beaten: Slot) -> None:
        self.finals.append(final := self._match(unbeaten, beaten))
        if final.loser == unbeaten:
            self.finals.append(self._match(unbeaten, beaten))

    def _pair_off(self, sides: Sequence[Slot]) -> Round:
        return list(map(self._match, sides[::2], sides[1::2]))

    def _match(self, first: Slot, second: Slot) -> Match:
        if BYE in (first, second):
            return Match((first, second))
        number = str(len(self.matches) + 1)
        result = self._results.get(number)
        fits = result and {result.winner, result.loser} == {first.entrant, second.entrant}
        self.matches.append(Match((first, second), number, result if fits else None))
        return self.matches[-1]


def _with_byes(draw: Sequence[str]) -> list[Slot]:
    """Byes go where a seeded bracket has its lowest seeds, which spreads them evenly."""
    seeds = [0]
    while len(seeds) < len(draw):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    entrants = iter(draw)
    return [Slot(next(entrants)) if seed < len(draw) else BYE for seed in seeds]
