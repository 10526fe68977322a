"""Saved tables as they are read, and the tables that their rows draw on."""

import re
from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from hashlib import sha256
from itertools import chain
from sys import getsizeof
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from characters.rules.scene import Scene
from gmtools.rules.prep.reading import Chart, read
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


def _digest(text: str) -> bytes:
    return sha256(text.encode()).digest()


def _size(chart: Chart) -> int:
    """Roughly, in bytes."""
    texts = chain((row.text for row in chart.rows), chart.findings.faults, chart.findings.remarks)
    return sum(getsizeof(text) + 200 for text in texts)


@cached(LRUCache(50 * 2**20, getsizeof=_size), key=_digest, lock=Lock())
def chart_of(text: str) -> Chart:
    """Reading 10,000 rows takes longer than drawing a page, so the latest are kept."""
    return read(text)


class Outline(NamedTuple):
    """What is needed of every table at once, which is far less than their rows."""

    summary: str
    draws_on: Mapping[str, str]


@cached(LRUCache(200_000, getsizeof=lambda it: 10 + len(it.draws_on)), key=_digest, lock=Lock())
def outline_of(text: str) -> Outline:
    chart = chart_of(text)
    rows = (row.text for row in chart.rows if "[[" in row.text)
    names = dict.fromkeys(slot["table"] for row in rows for slot in SLOT.finditer(row))
    return Outline(chart.summary, {called(name): name for name in names if name})


def draws_on(text: str) -> Mapping[str, str]:
    """The names of the tables in its rows, by what they are `called`."""
    return outline_of(text).draws_on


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
