"""The die that a table is rolled on, and whether its rows cover that exactly."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmtools.rules.prep.reading.findings import Findings
from gmtools.rules.prep.reading.numbers import DIE, End
from gmtools.rules.prep.reading.rows import Row, spanning
from sessions.engine.notation.checks import MOST_SIDES

_USUAL_SIDES = (4, 6, 8, 10, 12, 20)
_MOST_GUESSED = 4
_D66 = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]


class Throw(NamedTuple):
    """`totals` are all that it can come to, lowest first."""

    notation: str
    totals: Sequence[int]

    def __str__(self) -> str:
        return self.notation


def die_for(rows: list[Row], headings: list[str], findings: Findings) -> Throw:
    """The first that a heading names, or else the one that fits the rows."""
    low, high = rows[0].low, max(row.high for row in rows)
    if named := next(filter(None, map(DIE.search, headings)), None):
        count, sides = int(named[1] or 1), 100 if named[2] in ("%", "00") else int(named[2])
        if sides == 66 and (low > 1 or count > 1):
            return Throw("d66", _D66)
        return _single(sides, from_zero=not low) if count == 1 else _several(count, sides)
    if (low, high) == (11, 66):
        guess = Throw("d66", _D66)
    elif rows[-1].runs_to is End.TOP or (rows[0].runs_to is End.BOTTOM and low > 1):
        guess = _reaching(low, high)
    elif 1 < low <= _MOST_GUESSED and high / low in _USUAL_SIDES:
        guess = _several(low, high // low)
    else:
        return _single(high if low else high + 1, from_zero=not low)
    findings.remarks.append(
        f"The rows run from {low} to {high}, so the die is taken to be {guess}. "
        "For another, name it on a line above them."
    )
    return guess


def _reaching(low: int, high: int) -> Throw:
    """The smallest usual throw that gets to the last row, where that does not give the top."""
    count = low if 1 < low <= _MOST_GUESSED and high <= low * max(_USUAL_SIDES) else 1
    sides = next((each for each in (*_USUAL_SIDES, 100) if count * each >= high), high)
    return _single(sides, from_zero=not low) if count == 1 else _several(count, sides)


def _single(sides: int, *, from_zero: bool) -> Throw:
    # In dice notation a d66 is two d6, so 66 even chances are thrown as eleven sixes.
    notation = "(d11-1)*6+d6" if sides == 66 else f"d{sides}"
    if from_zero:
        return Throw(f"{notation}-1", range(sides))
    return Throw(notation, range(1, sides + 1))


def _several(count: int, sides: int) -> Throw:
    return Throw(f"{count}d{sides}", range(count, count * sides + 1))


def stretched(rows: list[Row], die: Throw) -> list[Row]:
    """Only the outermost rows can be open-ended: some lists put a dash after every number."""
    rows = list(rows)
    if rows[0].runs_to is End.BOTTOM:
        rows[0] = rows[0]._replace(low=min(rows[0].low, die.totals[0]))
    if rows[-1].runs_to is End.TOP:
        rows[-1] = rows[-1]._replace(high=max(rows[-1].high, die.totals[-1]))
    return rows


def misfits(rows: list[Row], die: Throw) -> Iterator[str]:
    if len(die.totals) > MOST_SIDES:
        yield f"The rows need {die}, and a die has at most {MOST_SIDES:,} sides."
        return
    least, most = die.totals[0], die.totals[-1]
    furthest = Row(0, least - 1, least - 1, "")
    for row in rows:
        yield from _gap(die, furthest.high, row.low)
        if furthest.line and row.low <= furthest.high:
            both = spanning(row.low, min(row.high, furthest.high))
            yield f"An overlap: lines {furthest.line} and {row.line} both have {both}."
        if row.low < least or row.high > most or not _between(die, row.low - 1, row.high + 1):
            yield f"Line {row.line} has {row.span}, which does not fit {die}."
        furthest = max(furthest, row, key=lambda each: each.high)
    yield from _gap(die, furthest.high, most + 1)


def _gap(die: Throw, after: int, before: int) -> Iterator[str]:
    if missing := _between(die, after, before):
        yield f"A gap: no row has {spanning(missing[0], missing[-1])}, which {die} can roll."


def _between(die: Throw, after: int, before: int) -> Sequence[int]:
    return die.totals[bisect_right(die.totals, after) : bisect_left(die.totals, before)]
