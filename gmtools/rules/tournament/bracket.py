"""A double-elimination bracket, which is worked out from the draw and the results so far."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct

from sessions.engine.text import Labelled


class Defeat(Labelled):
    """A way of losing a match."""

    CONCEDED = "conceded", "Conceded"
    RING_OUT = "ring-out", "Left the ring"
    PASSED_OUT = "passed-out", "Passed out"
    FOUL = "foul", "Tried to kill or maim"


class MatchResult(Struct, frozen=True):
    winner: str
    loser: str
    way: Defeat


class Slot(NamedTuple):
    """One of the two places in a match. With neither field set, it is a bye."""

    entrant: str = ""
    awaited: str = ""  # Until the entrant is known, where they will come from: "Winner of 3".


BYE = Slot()


@dataclass(frozen=True)
class Match:
    """A match in the bracket. One with a bye is never fought, and has no number."""

    slots: tuple[Slot, Slot]
    number: str = ""
    result: MatchResult | None = None

    @property
    def entrants(self) -> list[str]:
        return [slot.entrant for slot in self.slots if slot.entrant]

    @property
    def is_ready(self) -> bool:
        return len(self.entrants) == len(self.slots) and not self.result

    @property
    def winner(self) -> Slot:
        if not self.number:
            return next((slot for slot in self.slots if slot != BYE), BYE)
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
    """All the matches of a tournament, numbered in an order that they can be fought in.

    A result counts only if it is between the two entrants who are in its match.
    """

    def __init__(self, draw: Sequence[str], results: Mapping[str, MatchResult]) -> None:
        self._results = results
        self.matches: list[Match] = []
        self.winners: list[Round] = []
        self.losers: list[Round] = []
        self.finals: list[Match] = []
        if draw:
            self._add_finals(*self._add_rounds(_with_byes(draw)))

    @property
    def ready(self) -> list[Match]:
        return [match for match in self.matches if match.is_ready]

    @property
    def results(self) -> list[MatchResult]:
        return [match.result for match in self.matches if match.result]

    @property
    def outcome(self) -> MatchResult | None:
        """Return the result that settles first and second place, once there is one."""
        return self.finals[-1].result if self.finals else None

    def next_for(self, entrant: str) -> Match | None:
        return next((match for match in self.ready if entrant in match.entrants), None)

    def wins(self, entrant: str) -> int:
        return sum(result.winner == entrant for result in self.results)

    def losses(self, entrant: str) -> int:
        return sum(result.loser == entrant for result in self.results)

    def _add_rounds(self, unbeaten: list[Slot]) -> tuple[Slot, Slot]:
        """Add the winners' and losers' rounds, and return the two finalists."""
        beaten: list[Slot] = []
        while len(unbeaten) > 1:
            self.winners.append(fought := self._pair_off(unbeaten))
            unbeaten, dropping = [each.winner for each in fought], [each.loser for each in fought]
            if beaten:
                # Losers cross to the far side, to put off meeting the same opponent again.
                crossed = dropping[::-1] if len(self.winners) % 2 == 0 else dropping
                self.losers.append(list(map(self._add_match, crossed, beaten)))
            beaten = [each.winner for each in self.losers[-1]] if beaten else dropping
            if len(beaten) > 1:
                self.losers.append(self._pair_off(beaten))
                beaten = [each.winner for each in self.losers[-1]]
        return unbeaten[0], beaten[0]

    def _add_finals(self, unbeaten: Slot, beaten: Slot) -> None:
        self.finals.append(final := self._add_match(unbeaten, beaten))
        if final.loser == unbeaten:
            self.finals.append(self._add_match(unbeaten, beaten))

    def _pair_off(self, slots: Sequence[Slot]) -> Round:
        return list(map(self._add_match, slots[::2], slots[1::2]))

    def _add_match(self, first: Slot, second: Slot) -> Match:
        if BYE in (first, second):
            return Match((first, second))
        number = str(len(self.matches) + 1)
        result = self._results.get(number)
        fits = result and {result.winner, result.loser} == {first.entrant, second.entrant}
        self.matches.append(Match((first, second), number, result if fits else None))
        return self.matches[-1]


def _with_byes(draw: Sequence[str]) -> list[Slot]:
    """Fill the first round, with byes where the lowest seeds would be, to spread them evenly."""
    seeds = [0]
    while len(seeds) < len(draw):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    entrants = iter(draw)
    return [Slot(next(entrants)) if seed < len(draw) else BYE for seed in seeds]
