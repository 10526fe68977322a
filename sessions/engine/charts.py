"""The geometry of charts of odds, which the templates in `charts/` draw.

Lengths across are percentages and lengths down are pixels, so that a chart fills any width without
stretching its text.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from math import ceil, gcd
from typing import Any, ClassVar, NamedTuple

from sessions.engine.rolls import Tone, ascending, in_words
from sessions.engine.text import percent

ROW_HEIGHT = 34
LONGEST_FRACTION = 13
MOST_BARS = 8
MOST_COLUMNS = 50
LINE_LENGTH = 50  # About as many characters as fit across a phone.
GAP = 0.16  # The share of a column's width that is left blank.
NEGLIGIBLE_TAIL = 0.002

_MARKS = {Tone.GOOD: "✓", Tone.BAD: "✕", Tone.OPEN: "◆"}


@dataclass(frozen=True)
class Bar:
    label: str
    chance: Fraction
    tone: Tone
    y: int

    @property
    def mark(self) -> str:
        return _MARKS.get(self.tone, "")

    @property
    def width(self) -> float:
        """The bar's length, which is never too short to see unless the chance is 0."""
        return max(0.5, round(float(self.chance) * 100, 2)) if self.chance else 0


@dataclass(frozen=True)
class Bars:
    template: ClassVar[str] = "charts/bars.html"

    rows: Sequence[Bar]

    @property
    def height(self) -> int:
        return len(self.rows) * ROW_HEIGHT

    @property
    def fractions_fit(self) -> bool:
        """Whether the exact fractions are short enough to show beside the percentages."""
        return all(len(str(bar.chance)) <= LONGEST_FRACTION for bar in self.rows)

    @property
    def description(self) -> str:
        return ", ".join(f"{bar.label}: {percent(bar.chance)}" for bar in self.rows)


def bars(chances: Iterable[tuple[str, Fraction, Tone]]) -> Bars:
    """Return a chart with a bar for each label, in the order given."""
    return Bars([Bar(*each, y=row * ROW_HEIGHT) for row, each in enumerate(chances)])


@dataclass(frozen=True)
class Axis:
    """The horizontal axis of a histogram."""

    low: int
    high: int
    stride: int  # The step between values: 10 for ten times 2d6.

    @classmethod
    def over(cls, values: Collection[int]) -> "Axis":
        low = min(values)
        return cls(low, max(values), gcd(*(value - low for value in values)) or 1)

    @property
    def span(self) -> int:
        """The range of values in one column, in whole strides so that columns fill evenly."""
        steps = (self.high - self.low) // self.stride + 1
        return self.stride * ceil(steps / MOST_COLUMNS)

    def column_of(self, value: int) -> int:
        return (value - self.low) // self.span

    def across(self, columns: float) -> float:
        """Convert a number of columns to a percentage of the whole width."""
        return round(100 * columns / (self.column_of(self.high) + 1), 2)

    def centre_of(self, value: int) -> float:
        return self.across((value - self.low + self.stride / 2) / self.span)

    @property
    def ticks(self) -> list[int]:
        """The values to label: all if they fit, or else both ends and some round numbers."""
        room = LINE_LENGTH // (max(len(f"{self.low:,}"), len(f"{self.high:,}")) + 1)
        values = range(self.low, self.high + 1, self.stride)
        if len(values) <= room:
            return list(values)
        apart = 1.5 * (self.high - self.low) / room
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if step >= apart)
        between = range(ceil((self.low + apart) / step) * step, int(self.high - apart) + 1, step)
        return [self.low, *between, self.high]


class Column(NamedTuple):
    x: float
    width: float
    height: float
    highlighted: float  # The part of its height that stands for values that succeed.


class Label(NamedTuple):
    x: float
    text: str

    @property
    def anchor(self) -> str:
        """The label's alignment. A long one near an edge would be cut off if it were centred."""
        reach = len(self.text) * 1.1
        return "start" if self.x < reach else "end" if self.x > 100 - reach else "middle"


@dataclass(frozen=True)
class Histogram:
    template: ClassVar[str] = "charts/histogram.html"
    tallest: ClassVar[int] = 42

    columns: Sequence[Column]
    ticks: Sequence[Label]
    peak: Label  # The chance of the tallest column, written above it to give the scale.
    description: str


def histogram(
    chances: Mapping[int, Fraction], succeeds: Callable[[int], bool] | None = None
) -> Histogram:
    """Return a histogram, in which neighbouring values share a column if there are too many."""
    shown = _without_tails(chances)
    axis = Axis.over(shown)
    heights: defaultdict[int, float] = defaultdict(float)
    highlighted: defaultdict[int, float] = defaultdict(float)
    for value, chance in shown.items():
        heights[axis.column_of(value)] += chance
        highlighted[axis.column_of(value)] += chance if succeeds and succeeds(value) else 0
    peak = max(heights, key=heights.__getitem__)
    scale = Histogram.tallest / heights[peak]
    return Histogram(
        columns=[
            Column(
                x=axis.across(column + GAP / 2),
                width=axis.across(1 - GAP),
                height=_pixels(height * scale),
                highlighted=_pixels(highlighted[column] * scale),
            )
            for column, height in heights.items()
        ],
        ticks=[Label(axis.centre_of(n), f"{n:,}".replace("-", "−")) for n in axis.ticks],
        peak=Label(axis.across(peak + 0.5), percent(Fraction(f"{heights[peak]:.9f}"))),
        description=_describe(chances, succeeds),
    )


def distribution(chances: Mapping[Any, Fraction]) -> Bars | Histogram:
    """Chart a fact's values: a bar for each, or a histogram if they are many numbers."""
    if len(chances) > MOST_BARS and all(isinstance(value, int) for value in chances):
        return histogram(chances)
    return bars((in_words(value), each, Tone.PLAIN) for value, each in ascending(chances).items())


def _without_tails(chances: Mapping[int, Fraction]) -> dict[int, float]:
    """Drop values from each end while they are too low to see, and add up to next to nothing."""
    kept = [(value, float(chance)) for value, chance in sorted(chances.items()) if chance]
    too_low = max(chance for _, chance in kept) / 200
    for _ in range(2):
        dropped = 0.0
        while kept[-1][1] < too_low and (dropped := dropped + kept[-1][1]) < NEGLIGIBLE_TAIL:
            kept.pop()
        kept.reverse()
    return dict(kept)


def _pixels(height: float) -> float:
    return max(1, round(height, 1)) if height else 0


def _describe(chances: Mapping[int, Fraction], succeeds: Callable[[int], bool] | None) -> str:
    mean = sum(value * float(chance) for value, chance in chances.items())
    words = f"From {min(chances):,} to {max(chances):,}, and {mean:,.1f} on average."
    if succeeds is None:
        return words
    success = sum((chance for value, chance in chances.items() if succeeds(value)), Fraction())
    return f"{words} Success: {percent(success)}."
