"""The axis of a histogram: which values share a column, and which get a label."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import count
from math import ceil, gcd

MOST_COLUMNS = 50
# About as many characters as fit across a phone.
LINE_LENGTH = 50


@dataclass(frozen=True)
class Axis:
    """Values come in steps of `stride`, as those of ten times 2d6 come in tens."""

    low: int
    high: int
    stride: int

    @classmethod
    def over(cls, values: Collection[int]) -> "Axis":
        low = min(values)
        return cls(low, max(values), gcd(*(value - low for value in values)) or 1)

    @property
    def span(self) -> int:
        """The range of one column. It is whole strides, or the columns would be unevenly filled."""
        steps = (self.high - self.low) // self.stride + 1
        return self.stride * ceil(steps / MOST_COLUMNS)

    def column_of(self, value: int) -> int:
        return (value - self.low) // self.span

    def across(self, columns: float) -> float:
        """So many columns, as a percentage of the whole width."""
        return round(100 * columns / (self.column_of(self.high) + 1), 2)

    def centre_of(self, value: int) -> float:
        return self.across((value - self.low + self.stride / 2) / self.span)

    @property
    def ticks(self) -> list[int]:
        """Every value if they fit. Otherwise both ends, and round numbers clear of them."""
        room = LINE_LENGTH // (max(len(f"{self.low:,}"), len(f"{self.high:,}")) + 1)
        values = range(self.low, self.high + 1, self.stride)
        if len(values) <= room:
            return list(values)
        apart = 1.5 * (self.high - self.low) / room
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if step >= apart)
        between = range(ceil((self.low + apart) / step) * step, int(self.high - apart) + 1, step)
        return [self.low, *between, self.high]
