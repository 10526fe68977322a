"""The time to work out each named roll's exact odds, with every cache empty."""

from collections.abc import Iterator, Sequence
from itertools import product
from statistics import median
from typing import Any

from benchmarks import Report
from benchmarks.harness import timed
from gmtools.rules.registry import ROLLS
from sessions.engine import odds
from sessions.engine.inputs import Choice, Input, Number, Text
from sessions.engine.rolls import Roll, read_argument

ODDS_TARGET_MS = 50
REPEATS = 7
FEW = 12
HARDEST_TESTS = ("10d6kh3 >= 15", "d50 + d60 > 50", "9d6! > 30")  # At the budget, and past it.


def measure(report: Report) -> None:
    report.heading(f"Uncached odds at their worst arguments, median of {REPEATS}")
    for roll in ROLLS.values():
        typical = _uncached_ms(roll, {each.name: each.initial for each in roll.inputs})
        timings = [(_uncached_ms(roll, args), args) for args in _extremes(roll)]
        worst, args = max(timings, key=lambda timing: timing[0])
        words = " ".join(f"{name}={value}".lower() for name, value in args.items())
        beside = f"typically {typical:.2f} ms; {words}".rstrip("; ")
        report.figure(roll.id, max(worst, typical), "ms", most=ODDS_TARGET_MS, beside=beside)


def _uncached_ms(roll: Roll[...], args: dict[str, Any]) -> float:
    caches = [each for each in vars(odds).values() if hasattr(each, "cache_clear")]
    timings = []
    for _ in range(REPEATS):
        for cache in caches:
            cache.cache_clear()
        timings.append(timed(lambda: odds.odds(roll, **args)))
    return median(timings) * 1000


def _extremes(roll: Roll[...]) -> Iterator[dict[str, Any]]:
    names = [each.name for each in roll.inputs]
    for values in product(*map(_candidates, roll.inputs)):
        yield dict(zip(names, values, strict=True))


def _candidates(each: Input) -> Sequence[Any]:
    """Return every value if there are few, or else both bounds and the typical value."""
    match each:
        case Number() if each.most - each.least < FEW:
            return range(each.least, each.most + 1)
        case Number():
            return [each.least, each.initial, each.most]
        case Choice():
            return [read_argument(each, one.value, called=each.name) for one in each.options]
        case Text():
            return [each.initial, *HARDEST_TESTS]
    return [False, True]
