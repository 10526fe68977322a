"""One roll on a table, with the dice and the other tables in the row that comes up."""

import re

from characters.rules.scene import Play
from gmtools.rules.prep.charts import SLOT, chart_of
from gmtools.rules.prep.records import RandomTable, called, tables_by_name
from sessions.engine.notation import parse
from sessions.engine.rolls import Tone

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
    chart = chart_of(table.text)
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
    if inner := tables_by_name(play.scene).get(called(slot["table"])):
        return _result(play, inner, label=f"{inner.name}, ")
    play.say(f"There is no table called {slot['table']}")
    return slot[0]


def _total(play: Play, dice: str) -> int:
    """Tables write 1d4+1 x 10 for ten times the sum."""
    summed, _, times = dice.lower().translate(_SIGNS).partition("*")
    return parse(summed).roll(play.dice).total * int(times or 1)
