"""Settling jobs, bills and hirelings' wages together, in order, since they share purses."""

from collections import Counter
from collections.abc import Iterator
from heapq import merge
from itertools import repeat

from characters.rules.conditions import TimeWillPass
from characters.rules.events import TimePassed
from characters.rules.scene import Play, Scene
from gmtools.rules.loot.hirelings import Contract, record_wages, walk_out
from gmtools.rules.wages.accounts import morning_of, mornings_by
from gmtools.rules.wages.books import Books, write_to_sheet

# Within one minute, a morning's pay and bills come before the first contract's wage.
_MORNING = -1


class PartyBooks:
    """A working copy of the party's money. It changes no record, so that a year passes quickly."""

    def __init__(self, scene: Scene) -> None:
        self.books = {sheet.key: Books.of(sheet) for sheet in scene.party}
        self.contracts = scene.every(Contract)
        self.wages_paid: Counter[Contract] = Counter()

    def settle(self, start: int, end: int) -> Iterator[tuple[int, Contract]]:
        """Make each payment in turn, and yield the minute and contract of any unpaid wage."""
        with_accounts = [books for books in self.books.values() if books.accounts]
        unpaid = set()
        for minute, index in self._schedule(start, end):
            if index == _MORNING:
                for books in with_accounts:
                    books.settle(mornings_by(minute))
            elif index not in unpaid and not self._pay(self.contracts[index]):
                unpaid.add(index)
                yield minute, self.contracts[index]

    def _schedule(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """Yield the minute and contract index of each morning and payday, in order."""
        mornings = map(morning_of, range(mornings_by(start) + 1, mornings_by(end) + 1))
        paydays = (
            zip(range(contract.due_at, end + 1, contract.period.minutes), repeat(index))
            for index, contract in enumerate(self.contracts)
        )
        return merge(zip(mornings, repeat(_MORNING)), *paydays)

    def _pay(self, contract: Contract) -> bool:
        employer = self.books.get(contract.employer)
        if not employer or employer.money < contract.wage:
            return False
        employer.money -= contract.wage
        self.wages_paid[contract] += 1
        return True


def stop_at_a_walkout(play: Play, event: TimeWillPass) -> None:
    """Stop the calendar when a hireling walks out, so that they take no part in what follows."""
    if walkout := next(PartyBooks(play.scene).settle(event.start, event.end), None):
        event.stops.append(walkout[0])


def settle(play: Play, event: TimePassed) -> None:
    party = PartyBooks(play.scene)
    walkouts = list(party.settle(event.start, event.end))
    # Wages are logged first, since they may be why a bill fell short.
    for contract, times in party.wages_paid.items():
        record_wages(play, contract, times)
    for key, books in party.books.items():
        write_to_sheet(play, play.scene.sheets[key], books)
    for minute, contract in walkouts:
        walk_out(play, contract, minute)
