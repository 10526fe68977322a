"""Saving random tables, and rolling on them."""

import re
from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from hashlib import sha256
from itertools import chain
from sys import getsizeof
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from msgspec.structs import replace

from characters.rules.scene import Play, Scene
from gmtools.rules.prep.parsing import MOST_BYTES, ParsedTable, parse_table
from gmtools.rules.prep.parsing.rows import TableFindings
from gmtools.rules.prep.records import RandomTable, normalise, sorted_by_name, tables_by_name
from sessions.engine.audience import Sight
from sessions.engine.inputs import Text
from sessions.engine.moves import By, move
from sessions.engine.notation import parse
from sessions.engine.records import Table
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Tone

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


def _size(chart: ParsedTable) -> int:
    """Roughly, in bytes."""
    texts = chain((row.text for row in chart.rows), chart.findings.faults, chart.findings.remarks)
    return sum(getsizeof(text) + 200 for text in texts)


@cached(LRUCache(50 * 2**20, getsizeof=_size), key=_digest, lock=Lock())
def parse_cached(text: str) -> ParsedTable:
    """Reading 10,000 rows takes longer than drawing a page, so the latest are kept."""
    return parse_table(text)


class Outline(NamedTuple):
    """What is needed of every table at once, which is far less than their rows."""

    summary: str
    draws_on: Mapping[str, str]


@cached(LRUCache(200_000, getsizeof=lambda it: 10 + len(it.draws_on)), key=_digest, lock=Lock())
def outline_of(text: str) -> Outline:
    chart = parse_cached(text)
    rows = (row.text for row in chart.rows if "[[" in row.text)
    names = dict.fromkeys(slot["table"] for row in rows for slot in SLOT.finditer(row))
    return Outline(chart.summary, {normalise(name): name for name in names if name})


def draws_on(text: str) -> Mapping[str, str]:
    """The names of the tables in its rows, by what they are `called`."""
    return outline_of(text).draws_on


def findings_for(scene: Scene, table: RandomTable) -> TableFindings:
    """Those of its own text, and those that come of its taking a place among the others."""
    own, saved = parse_cached(table.text).findings, tables_by_name(scene)
    others = {name: each for name, each in saved.items() if each.key != table.key}
    tables = others | {normalise(table.name): table}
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
    return TableFindings(own.faults + _loop(tables, normalise(table.name)), own.remarks + remarks)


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


# Tables that each draw on the next several times would multiply without end.
MOST_THROWS = 50

_SIGNS = str.maketrans({"x": "*", "×": "*", "−": "-", ",": None, " ": None})


def roll_on(play: Play, table: RandomTable) -> None:
    play.title = f"rolls on “{table.name}”"
    result = _result(play, table, label="")
    if len(play.lines) > 1:
        is_cut_short = len(play.lines) >= MOST_THROWS and SLOT.search(result)
        play.say(result, Tone.OPEN)
        if is_cut_short:
            play.say(f"A roll stops after {MOST_THROWS} throws, so the rest is left as written")


def _result(play: Play, table: RandomTable, *, label: str) -> str:
    chart = parse_cached(table.text)
    throw = parse(chart.die).roll(play.dice).total if len(chart.rows) > 1 else chart.rows[0].low
    text = chart.row_for(throw).text
    play.say(f"{label}{throw}: {text}")
    return SLOT.sub(lambda slot: _filled(play, slot), text)


def _filled(play: Play, slot: re.Match[str]) -> str:
    if len(play.lines) >= MOST_THROWS:
        return slot[0]
    if dice := slot["dice"] or slot["bracketed"]:
        total = _total(play, dice)
        play.say(f"{dice} comes to {total:,}")
        return f"{total:,}"
    if inner := tables_by_name(play.scene).get(normalise(slot["table"])):
        return _result(play, inner, label=f"{inner.name}, ")
    play.say(f"There is no table called {slot['table']}")
    return slot[0]


def _total(play: Play, dice: str) -> int:
    """Tables write 1d4+1 x 10 for ten times the sum."""
    summed, _, times = dice.lower().translate(_SIGNS).partition("*")
    return parse(summed).roll(play.dice).total * int(times or 1)


_FILED_AS = "Random tables"

NAME = Text("name", "Name", private=True)
TEXT = Text("text", "Rows", longest=MOST_BYTES, lines=12, logged=False)


def _vet(scene: Scene, table: RandomTable) -> None:
    table.check(scene)
    if faults := findings_for(scene, table).faults:
        raise Refusal(faults[0], field="text")


def _has_room(scene: Scene, table: Table) -> str | None:
    is_full = len(sorted_by_name(scene, RandomTable)) >= MOST_TABLES
    return f"A campaign holds {MOST_TABLES} tables. Delete one first." if is_full else None


@move(
    "tables.write",
    "Write a table",
    by=By.GM,
    inputs=[NAME, TEXT],
    guards=[_has_room],
    sight=Sight.GM,
    search_label=_FILED_AS,
)
def write(play: Play, table: Table, *, name: str, text: str) -> None:
    new = RandomTable(name=name, text=text)
    _vet(play.scene, new)
    play.title = "writes a table"
    play.create(new, f"{name} is ready to roll")


@move(
    "tables.edit",
    "Edit a table",
    on=RandomTable,
    by=By.GM,
    inputs=[NAME, TEXT],
    sight=Sight.GM,
    search_label=_FILED_AS,
)
def edit(play: Play, table: RandomTable, *, name: str, text: str) -> None:
    _vet(play.scene, replace(table, name=name, text=text))
    play.title = "edits a table"
    play.set(table, f"{name} is rewritten", name=name, text=text)


@move(
    "tables.delete",
    "Delete",
    on=RandomTable,
    by=By.GM,
    sight=Sight.GM,
    caution="Delete this table?",
    search_label=_FILED_AS,
)
def delete(play: Play, table: RandomTable) -> None:
    play.title = "deletes a table"
    play.remove(table, f"{table.name} is gone")


roll_in_secret = move(
    "tables.roll-in-secret",
    "Roll in secret",
    on=RandomTable,
    by=By.GM,
    sight=Sight.GM,
    search_label=_FILED_AS,
)(roll_on)
roll_in_the_open = move(
    "tables.roll-in-the-open", "Roll in the open", on=RandomTable, by=By.GM, search_label=_FILED_AS
)(roll_on)

MOVES = (write, edit, delete, roll_in_secret, roll_in_the_open)
