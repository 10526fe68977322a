"""Saved tables as they are read, and the tables that their rows draw on."""

import re
from collections.abc import Mapping
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter

from characters.rules.scene import Scene
from gmtools.rules.prep.reading import read
from gmtools.rules.prep.reading.findings import Findings
from gmtools.rules.prep.records import RandomTable, called, tables_by_name

MOST_TABLES = 200

# Whatever this matches is notation that can be rolled, so rows need no parsing until they come up.
_DICE = (
    r"(?:[1-9]\d?)?d(?:[1-9]\d{0,3}|%)"
    r"(?:(?:[-+−]| [+] )\d{1,4}(?![\w]|[.,]\d))?"
    r"(?: ?[x×*] ?(?:\d{1,3},\d{3}|\d{1,6})(?!\d|d\d|[.,]\d))?"
)
SLOT = re.compile(
    rf"\[\[ ?(?P<bracketed>{_DICE}) ?\]\]"
    r"|\[\[ ?(?P<table>[^\[\]]{1,60}?) ?\]\]"
    rf"|(?<![\w/])(?P<dice>{_DICE})(?!\d|(?!gp|sp|cp)\w)",
    re.IGNORECASE,
)

# Reading 10,000 rows takes longer than drawing a page.
chart_of = lru_cache(maxsize=MOST_TABLES)(read)


@lru_cache(maxsize=MOST_TABLES)
def draws_on(text: str) -> Mapping[str, str]:
    """The names of the tables in its rows, by what they are `called`."""
    rows = (row.text for row in chart_of(text).rows if "[[" in row.text)
    names = dict.fromkeys(slot["table"] for row in rows for slot in SLOT.finditer(row))
    return {called(name): name for name in names if name}


def findings_on(scene: Scene, table: RandomTable) -> Findings:
    """Those of its own text, and those that come of its taking a place among the others."""
    own, saved = chart_of(table.text).findings, tables_by_name(scene)
    others = {name: each for name, each in saved.items() if each.key != table.key}
    tables = others | {called(table.name): table}
    remarks = [
        f"There is no table called {name} yet. Until there is, its name is left as it stands."
        for key, name in draws_on(table.text).items()
        if key not in tables
    ]
    remarks += [
        f"{other.name} draws on this table as {draws_on(other.text)[old]}, and will lose it."
        for old in saved.keys() - tables.keys()
        for other in others.values()
        if old in draws_on(other.text)
    ]
    return Findings(own.faults + _loop(tables, called(table.name)), own.remarks + remarks)


def _loop(tables: Mapping[str, RandomTable], first: str) -> list[str]:
    graph: dict[str, list[str]] = {}
    waiting = [first]
    while waiting:
        if (name := waiting.pop()) not in graph:
            graph[name] = [each for each in draws_on(tables[name].text) if each in tables]
            waiting += graph[name]
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as cycle:
        return [f"A loop: {' → '.join(tables[name].name for name in reversed(cycle.args[1]))}."]
    return []
