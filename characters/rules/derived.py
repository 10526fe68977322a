"""A derived number is a sum of labelled parts, so that the sheet can explain it."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from sessions.engine.wording import numeral

_amount = attrgetter("amount")


class Modifier(NamedTuple):
    """`source` is the key of the record that gives it, if one does."""

    label: str
    amount: int
    source: str = ""


class Derived(Struct, frozen=True):
    parts: tuple[Modifier, ...] = ()

    @property
    def total(self) -> int:
        return sum(map(_amount, self.parts))

    @property
    def sources(self) -> list[str]:
        return [part.source for part in self.parts if part.source]

    def plus(self, modifiers: Iterable[Modifier]) -> "Derived":
        return Derived((*self.parts, *filter(_amount, modifiers)))

    def at_most(self, most: int) -> "Derived":
        excess = self.total - most
        return self.plus([Modifier(f"over {most} by", -excess)]) if excess > 0 else self

    def at_least(self, least: int) -> "Derived":
        lack = least - self.total
        return self.plus([Modifier(f"under {least} by", lack)]) if lack > 0 else self

    @property
    def spelt_out(self) -> str:
        """With its total, if it has several parts: "9 (Strength 6 + Striking 3)"."""
        return str(self) if len(self.parts) <= 1 else f"{numeral(self.total)} ({self})"

    def __str__(self) -> str:
        terms = (
            f"{'−' if amount < 0 else '+'} {f'{label} {abs(amount)}'.strip()}"
            for label, amount, _ in self.parts
        )
        return " ".join(terms).removeprefix("+ ") or "0"
