"""The time to load a large pack that the process has not seen."""

from collections.abc import Callable
from itertools import count
from statistics import median

import gmtools.rules.registry  # noqa: F401  (It adds the modules that a server has.)
from benchmarks import Report
from benchmarks.harness import timed
from characters.rules.registry import rulebook
from gmtools.rules.pack_tools.checking import check_pack
from sessions.engine.formulas import formula

ROWS = 1000
TARGET_MS = 1000
REPEATS = 5

_LISTS = ("feats", "gear", "conditions", "tales")
_ROW = """
[[{listed}]]
name = "Row {number}"
text = "Once a day, it mends a friend, and it helps its bearer when things look bad."
effects = [
  {{ kind = "bonus", to = "attack", amount = 1, when = "hp < {number}" }},
  {{ kind = "button", uses = 1, at = "ally", then = [{{ heal = "d6 + {number}" }}] }},
]
"""
_versions = count()


def measure(report: Report) -> None:
    report.heading(f"A pack of {ROWS:,} rows with two effects each, median of {REPEATS}")
    report.figure("read and compiled", _median_ms(_compile), "ms", most=TARGET_MS)
    report.figure("checked in every ruleset", _median_ms(check_pack), "ms", most=TARGET_MS)


def _compile(text: str) -> object:
    return rulebook("adept", "tales", "pack-large", packs=(text,)).printed_effects


def _median_ms(load: Callable[[str], object]) -> float:
    return median(_uncached_seconds(load) for _ in range(REPEATS)) * 1000


def _uncached_seconds(load: Callable[[str], object]) -> float:
    rows = (_ROW.format(listed=_LISTS[at % len(_LISTS)], number=at) for at in range(ROWS))
    text = f'id = "large"\nname = "Large"\nversion = "{next(_versions)}"\n{"".join(rows)}'
    formula.cache_clear()
    return timed(lambda: load(text))
