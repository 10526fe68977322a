"""Saving random tables and rolling on them, with the dice and other tables in their rows."""

import re
from collections.abc import Mapping
from functools import partial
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
from gmtools.rules.prep.records import RandomTable, has_room_for, normalise, tables_by_name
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
# A slot is a part of a row that is replaced when the row comes up: dice, or [[another table]].
SLOT = re.compile(
    rf"\[\[ ?(?P<bracketed>{_DICE}) ?\]\]"
    r"|\[\[ ?(?P<table>[^\[\]]{1,60}?) ?\]\]"
    rf"|(?<![\w/])(?P<dice>{_DICE})(?!\d|(?!gp|sp|cp)\w)",
    re.IGNORECASE,
)
# Tables that each name the next several times would otherwise multiply without end.
MOST_THROWS = 50
_SIGNS = str.maketrans({"x": "*", "×": "*", "−": "-", ",": None, " ": None})
NAME = Text("name", "Name", private=True)
TEXT = Text("text", "Rows", longest=MOST_BYTES, lines=12, logged=False)


def text_hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def _size(table: ParsedTable) -> int:
    """Return roughly how many bytes the parsed table takes."""
    texts = chain((row.text for row in table.rows), table.findings.faults, table.findings.remarks)
    return sum(getsizeof(text) + 200 for text in texts)


@cached(LRUCache(50 * 2**20, getsizeof=_size), key=text_hash, lock=Lock())
def parse_cached(text: str) -> ParsedTable:
    """Parse the text, through a cache, because 10,000 rows take longer than drawing a page."""
    return parse_table(text)


class Outline(NamedTuple):
    """The little that pages need of every table at once, cached apart from its rows."""

    summary: str
    references: Mapping[str, str]  # The tables that its rows name, by their normalised names.


@cached(LRUCache(200_000, getsizeof=lambda it: 10 + len(it.references)), key=text_hash, lock=Lock())
def outline_of(text: str) -> Outline:
    parsed = parse_cached(text)
    rows = (row.text for row in parsed.rows if "[[" in row.text)
    names = dict.fromkeys(slot["table"] for row in rows for slot in SLOT.finditer(row))
    return Outline(parsed.summary, {normalise(name): name for name in names if name})


def findings_for(scene: Scene, table: RandomTable) -> TableFindings:
    """Return the findings on the table's own text, and on its references to and from others."""
    own, saved = parse_cached(table.text).findings, tables_by_name(scene)
    others = {name: each for name, each in saved.items() if each.key != table.key}
    tables = others | {normalise(table.name): table}
    remarks = [
        f"There is no table called {name} yet. Until there is, its name is left as it stands."
        for key, name in outline_of(table.text).references.items()
        if key not in tables
    ]
    remarks += [
        f"{other.name} draws on this table as {name}, and will lose it."
        for old in saved.keys() - tables.keys()
        for other in others.values()
        if (name := outline_of(other.text).references.get(old))
    ]
    loop = _find_loop(tables, normalise(table.name))
    return TableFindings(own.faults + loop, own.remarks + remarks)


def _find_loop(tables: Mapping[str, RandomTable], first: str) -> list[str]:
    """Return a fault if the tables that the first one leads to name each other in a loop."""
    graph: dict[str, list[str]] = {}
    waiting = [first]
    while waiting:
        if (name := waiting.pop()) not in graph:
            references = outline_of(tables[name].text).references
            graph[name] = [each for each in references if each in tables]
            waiting += graph[name]
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as cycle:
        return [f"A loop: {' → '.join(tables[name].name for name in reversed(cycle.args[1]))}."]
    return []


def roll_on(play: Play, table: RandomTable) -> None:
    play.title = f"rolls on “{table.name}”"
    result = _roll_row(play, table, label="")
    if len(play.lines) > 1:
        is_cut_short = len(play.lines) >= MOST_THROWS and SLOT.search(result)
        play.say(result, Tone.OPEN)
        if is_cut_short:
            play.say(f"A roll stops after {MOST_THROWS} throws, so the rest is left as written")


def _roll_row(play: Play, table: RandomTable, *, label: str) -> str:
    parsed = parse_cached(table.text)
    if parsed.findings.faults:  # It was saved by a release that missed them.
        play.say(f"{table.name} has a fault. Edit it to see which")
        return ""
    throw = parse(parsed.die).roll(play.dice).total if len(parsed.rows) > 1 else parsed.rows[0].low
    text = parsed.row_for(throw).text
    play.say(f"{label}{throw}: {text}")
    return SLOT.sub(lambda slot: _fill_slot(play, slot), text)


def _fill_slot(play: Play, slot: re.Match[str]) -> str:
    if len(play.lines) >= MOST_THROWS:
        return slot[0]
    if dice := slot["dice"] or slot["bracketed"]:
        total = _roll_dice(play, dice)
        play.say(f"{dice} comes to {total:,}")
        return f"{total:,}"
    if inner := tables_by_name(play.scene).get(normalise(slot["table"])):
        return _roll_row(play, inner, label=f"{inner.name}, ")
    play.say(f"There is no table called {slot['table']}")
    return slot[0]


def _roll_dice(play: Play, dice: str) -> int:
    """Roll dice as tables write them, where 1d4+1 x 10 means ten times the sum."""
    summed, _, times = dice.lower().translate(_SIGNS).partition("*")
    return parse(summed).roll(play.dice).total * int(times or 1)


_table_move = partial(move, by=By.GM, search_label="Random tables")
_secret_move = partial(_table_move, sight=Sight.GM)
_HAS_ROOM = has_room_for(RandomTable, MOST_TABLES, "tables")


def _validate(scene: Scene, table: RandomTable) -> None:
    table.check(scene)
    if faults := findings_for(scene, table).faults:
        raise Refusal(faults[0], field="text")


@_secret_move("tables.write", "Write a table", inputs=[NAME, TEXT], guards=[_HAS_ROOM])
def write(play: Play, table: Table, *, name: str, text: str) -> None:
    new = RandomTable(name=name, text=text)
    _validate(play.scene, new)
    play.title = f"writes the table “{name}”"
    play.create(new, "")


@_secret_move("tables.edit", "Edit a table", inputs=[NAME, TEXT])
def edit(play: Play, table: RandomTable, *, name: str, text: str) -> None:
    _validate(play.scene, replace(table, name=name, text=text))
    play.title = f"edits the table “{name}”"
    play.set(table, "", name=name, text=text)


@_secret_move("tables.delete", "Delete", caution="Delete this table?")
def delete(play: Play, table: RandomTable) -> None:
    play.title = f"deletes the table “{table.name}”"
    play.remove(table, "")


roll_in_secret = _secret_move("tables.roll-in-secret", "Roll in secret")(roll_on)
roll_in_the_open = _table_move("tables.roll-in-the-open", "Roll in the open")(roll_on)
