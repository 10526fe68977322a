"""A derived number is a sum of labelled parts, so that the sheet can explain it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple


class Modifier(NamedTuple):
    """`source` is the key of the record that gives it, if one does."""

    label: str
    amount: int
    source: str = ""


@dataclass(frozen=True)
class Derived:
    parts: tuple[Modifier, ...] = ()

    @property
    def total(self) -> int:
        return sum(part.amount for part in self.parts)

    @property
    def sources(self) -> list[str]:
        return [part.source for part in self.parts if part.source]

    def plus(self, modifiers: Iterable[Modifier]) -> "Derived":
        return Derived((*self.parts, *(each for each in modifiers if each.amount)))

    def at_most(self, most: int) -> "Derived":
        return self.plus([Modifier(f"over {most} by", min(0, most - self.total))])

    def at_least(self, least: int) -> "Derived":
        return self.plus([Modifier(f"under {least} by", max(0, least - self.total))])

    def __str__(self) -> str:
        terms = (
            f"{'−' if amount < 0 else '+'} {f'{label} {abs(amount)}'.strip()}"
            for label, amount, _ in self.parts
        )
        return " ".join(terms).removeprefix("+ ") or "0"
