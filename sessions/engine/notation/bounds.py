"""The least and the most that a part of a roll can come to."""

from typing import NamedTuple

from sessions.engine.notation.tree import Operator, Term


class Bounds(NamedTuple):
    """No total lies outside them, though they may be wider than the totals reach."""

    least: int
    most: int

    @classmethod
    def of(cls, term: Term, *, run: int) -> "Bounds":
        """If no die bursts more than `run` times."""
        least, most = term.values[0], term.values[-1]
        fewest = pool = term.count
        if term.compounds:
            most *= 1 + run
        else:
            pool *= 1 + run
        if term.keep:
            fewest, pool = term.keep.out_of(fewest), term.keep.out_of(pool)
        return cls(0, pool) if term.successes else cls(least * fewest, most * pool)

    @property
    def width(self) -> int:
        return self.most - self.least + 1

    def negated(self) -> "Bounds":
        return Bounds(-self.most, -self.least)

    def combined(self, operator: Operator, other: "Bounds") -> "Bounds":
        """Each operator has its extremes at the corners, provided that no divisor spans zero."""
        corners = [operator.apply(left, right) for left in self for right in other]
        return Bounds(min(corners), max(corners))
