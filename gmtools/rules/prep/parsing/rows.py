"""Giving each row its numbers, choosing the die, and checking that the rows cover it exactly."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gmtools.rules.prep.parsing import numbers
from gmtools.rules.prep.parsing.columns import Columns, SourceLine
from gmtools.rules.prep.parsing.numbers import DIE, NUMBERED_LINE, End, is_date
from sessions.engine.notation.checks import MOST_SIDES
from sessions.engine.refusals import Refusal
from sessions.engine.text import clean_text

_LONGEST_QUOTE = 50
LONGEST_ROW = 5_000
_WEIGHT = re.compile(r"0*([1-9]\d{0,5})(?:[.,]00?)? ?%?")
_TOTAL = re.compile(r"(grand )?(totals?|sum):?", re.IGNORECASE)
_USUAL_SIDES = (4, 6, 8, 10, 12, 20)
_MOST_GUESSED = 4
_D66 = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]


@dataclass
class TableFindings:
    """What the GM is told about a table before saving it."""

    faults: list[str] = field(default_factory=list)  # These must be mended.
    remarks: list[str] = field(default_factory=list)  # These say how a doubt was settled.


def quoted(text: str) -> str:
    return f"“{text[:_LONGEST_QUOTE]}…”" if len(text) > _LONGEST_QUOTE else f"“{text}”"


class TableRow(NamedTuple):
    line: int
    low: int
    high: int
    text: str
    runs_to: End | None = None  # Set for an open-ended row, such as 12+.

    @property
    def span(self) -> str:
        return _format_range(self.low, self.high)


def _format_range(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def parse_rows(body: list[SourceLine], columns: Columns, findings: TableFindings) -> list[TableRow]:
    """Return the rows, in the order of their numbers."""
    if columns.weight is not None and body and any(map(_TOTAL.fullmatch, body[-1].cells)):
        *body, total = body
        findings.remarks.append(f"Line {total.number} is a total, not a row: {quoted(total.text)}.")
    if columns.low is None:
        rows = list(_weighted_rows(body, columns, findings))
    else:
        rows = sorted(_numbered_rows(body, columns, columns.low, findings), key=lambda row: row.low)
    if columns.low is not None and columns.weight is not None:
        label = quoted(columns.label(columns.weight))
        findings.remarks.append(f"The rows have numbers, so {label} is only a part of their text.")
    for row in rows:
        if not row.text:
            findings.faults.append(f"Line {row.line} has a number, and no result beside it.")
        elif len(row.text) > LONGEST_ROW:
            findings.faults.append(f"Line {row.line} is over {LONGEST_ROW:,} characters long.")
    return rows


def _weighted_rows(
    body: list[SourceLine], columns: Columns, findings: TableFindings
) -> Iterator[TableRow]:
    total = 0
    for line in body:
        cell = "1" if columns.weight is None else line.cell(columns.weight)
        if weight := _WEIGHT.fullmatch(clean_text(cell)):
            low, total = total + 1, total + int(weight[1])
            yield TableRow(line.number, low, total, columns.text_of(line))
        else:
            has = f"a weight of {quoted(cell)}" if cell else "no weight"
            findings.faults.append(f"Line {line.number} has {has}. Give a whole number from 1 up.")


def _numbered_rows(
    body: list[SourceLine], columns: Columns, low: int, findings: TableFindings
) -> list[TableRow]:
    rows: list[TableRow] = []
    for line in body:
        cell, text = _numbers_and_text(line, columns, low)
        if rows and not cell:
            rows[-1] = _continue_row(rows[-1], line.number, text, findings)
            continue
        try:
            span = _parse_range(cell, rows[-1].high if rows else None)
            rows.append(TableRow(line.number, *span, text, numbers.open_end(cell)))
        except Refusal as fault:
            findings.faults.append(f"Line {line.number} {fault}")
    return rows


def _numbers_and_text(line: SourceLine, columns: Columns, low: int) -> tuple[str, str]:
    cell = line.cell(low)
    # A row that is added by hand has a space, since a browser's Tab key leaves the box.
    if line.filled == [cell] and not is_date(cell) and (found := NUMBERED_LINE.fullmatch(cell)):
        return found["span"], found["text"]
    if columns.high is not None and line.cell(columns.high):
        cell = f"{cell}-{line.cell(columns.high)}"
    return cell, columns.text_of(line)


def _continue_row(row: TableRow, line: int, text: str, findings: TableFindings) -> TableRow:
    if row.text:
        findings.remarks.append(
            f"Line {line} has no number, so it is a part of row {row.span}: {quoted(text)}."
        )
    is_full = len(row.text) > LONGEST_ROW
    return row if is_full else row._replace(text=f"{row.text} {text}".strip())


def _parse_range(cell: str, previous: int | None) -> tuple[int, int]:
    if is_date(cell):
        raise Refusal(
            f"has {quoted(cell)}: the spreadsheet has made a date of a range. Type the range again."
        )
    if not (digits := numbers.span_in(cell)):
        has = quoted(cell) if cell else "nothing"
        raise Refusal(f"has {has} where a number or a range, like 4-6, should be.")
    low = numbers.face(digits[0], after=previous)
    high = low if digits[0] == digits[1] else numbers.face(digits[1], after=low)
    if high < low:
        raise Refusal(f"runs backwards: {quoted(cell)}.")
    return low, high


class TableDie(NamedTuple):
    """The dice that a table is rolled on."""

    notation: str
    totals: Sequence[int]  # Every total that they can give, lowest first.


def fit_die(rows: list[TableRow], headings: list[str], findings: TableFindings) -> str:
    """Return the notation of the table's die, after extending open-ended rows to its ends."""
    die = _choose_die(rows, headings, findings)
    # Only the first and last rows can be open, because some lists put a dash after every number.
    if rows[0].runs_to is End.BOTTOM:
        rows[0] = rows[0]._replace(low=min(rows[0].low, die.totals[0]))
    if rows[-1].runs_to is End.TOP:
        rows[-1] = rows[-1]._replace(high=max(rows[-1].high, die.totals[-1]))
    findings.faults += _coverage_faults(rows, die)
    return die.notation


def _choose_die(rows: list[TableRow], headings: list[str], findings: TableFindings) -> TableDie:
    """Return the first die that a heading names, or else the one that fits the rows."""
    low, high = rows[0].low, max(row.high for row in rows)
    if named := next(filter(None, map(DIE.search, headings)), None):
        count, sides = int(named[1] or 1), 100 if named[2] in ("%", "00") else int(named[2])
        if sides == 66 and (low > 1 or count > 1):
            return TableDie("d66", _D66)
        return _die(count, sides, from_zero=not low)
    if (low, high) == (11, 66):
        guess = TableDie("d66", _D66)
    elif rows[-1].runs_to is End.TOP or (rows[0].runs_to is End.BOTTOM and low > 1):
        guess = _smallest_die(low, high)
    elif 1 < low <= _MOST_GUESSED and high / low in _USUAL_SIDES:
        guess = _die(low, high // low)
    else:
        return _die(1, high if low else high + 1, from_zero=not low)
    findings.remarks.append(
        f"The rows run from {low} to {high}, so the die is taken to be {guess.notation}. "
        "For another, name it on a line above them."
    )
    return guess


def _smallest_die(low: int, high: int) -> TableDie:
    """Return the smallest usual die that reaches the last row, for rows with an open end."""
    count = low if 1 < low <= _MOST_GUESSED and high <= low * max(_USUAL_SIDES) else 1
    sides = next((each for each in (*_USUAL_SIDES, 100) if count * each >= high), high)
    return _die(count, sides, from_zero=not low)


def _die(count: int, sides: int, *, from_zero: bool = False) -> TableDie:
    if count > 1:
        return TableDie(f"{count}d{sides}", range(count, count * sides + 1))
    # In dice notation a d66 is two d6, so 66 even chances are thrown as eleven sixes.
    notation = "(d11-1)*6+d6" if sides == 66 else f"d{sides}"
    if from_zero:
        return TableDie(f"{notation}-1", range(sides))
    return TableDie(notation, range(1, sides + 1))


def _coverage_faults(rows: list[TableRow], die: TableDie) -> Iterator[str]:
    """Yield a fault for each gap, overlap and row that the die cannot roll."""
    if len(die.totals) > MOST_SIDES:
        yield f"The rows need {die.notation}, and a die has at most {MOST_SIDES:,} sides."
        return
    least, most = die.totals[0], die.totals[-1]
    furthest = TableRow(0, least - 1, least - 1, "")
    for row in rows:
        yield from _gap(die, furthest.high, row.low)
        if furthest.line and row.low <= furthest.high:
            both = _format_range(row.low, min(row.high, furthest.high))
            yield f"An overlap: lines {furthest.line} and {row.line} both have {both}."
        if row.low < least or row.high > most or not _between(die, row.low - 1, row.high + 1):
            yield f"Line {row.line} has {row.span}, which does not fit {die.notation}."
        furthest = max(furthest, row, key=lambda each: each.high)
    yield from _gap(die, furthest.high, most + 1)


def _gap(die: TableDie, after: int, before: int) -> Iterator[str]:
    if missing := _between(die, after, before):
        span = _format_range(missing[0], missing[-1])
        yield f"A gap: no row has {span}, which {die.notation} can roll."


def _between(die: TableDie, after: int, before: int) -> Sequence[int]:
    return die.totals[bisect_right(die.totals, after) : bisect_left(die.totals, before)]
