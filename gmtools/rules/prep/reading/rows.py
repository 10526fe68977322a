"""Giving each row its numbers: those written beside it, or its share by weight."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gmtools.rules.prep.reading.cells import Line
from gmtools.rules.prep.reading.columns import Columns
from gmtools.rules.prep.reading.findings import Findings, quoted
from gmtools.rules.prep.reading.limits import LONGEST_ROW
from gmtools.rules.prep.reading.numbers import NUMBERED_LINE, End, face, is_date, open_end, span_in
from sessions.engine.refusals import Refusal
from sessions.engine.text.typed import as_typed

_WHOLE = re.compile(r"0*([1-9]\d{0,5})(?:[.,]00?)? ?%?")
_TOTAL = re.compile(r"(grand )?(totals?|sum):?", re.IGNORECASE)


class Row(NamedTuple):
    line: int
    low: int
    high: int
    text: str
    runs_to: End | None = None

    @property
    def span(self) -> str:
        return spanning(self.low, self.high)


def spanning(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def rows_of(body: list[Line], columns: Columns, findings: Findings) -> list[Row]:
    """In the order of their numbers."""
    if columns.weight is not None and body and any(map(_TOTAL.fullmatch, body[-1].cells)):
        *body, total = body
        findings.remarks.append(f"Line {total.number} is a total, not a row: {quoted(total.text)}.")
    if columns.low is None:
        rows = list(_weighted(body, columns, findings))
    else:
        rows = sorted(_numbered(body, columns, columns.low, findings), key=lambda row: row.low)
    if columns.low is not None and columns.weight is not None:
        label = quoted(columns.label(columns.weight))
        findings.remarks.append(f"The rows have numbers, so {label} is only a part of their text.")
    for row in rows:
        if not row.text:
            findings.faults.append(f"Line {row.line} has a number, and no result beside it.")
        elif len(row.text) > LONGEST_ROW:
            findings.faults.append(f"Line {row.line} is over {LONGEST_ROW:,} characters long.")
    return rows


def _weighted(body: list[Line], columns: Columns, findings: Findings) -> Iterator[Row]:
    total = 0
    for line in body:
        cell = "1" if columns.weight is None else line.cell(columns.weight)
        if weight := _WHOLE.fullmatch(as_typed(cell)):
            yield Row(
                line.number, total + 1, total := total + int(weight[1]), columns.text_of(line)
            )
        else:
            has = f"a weight of {quoted(cell)}" if cell else "no weight"
            findings.faults.append(f"Line {line.number} has {has}. Give a whole number from 1 up.")


def _numbered(body: list[Line], columns: Columns, low: int, findings: Findings) -> list[Row]:
    rows: list[Row] = []
    for line in body:
        cell, text = _parts(line, columns, low)
        if rows and not cell:
            rows[-1] = _continued(rows[-1], line.number, text, findings)
            continue
        try:
            span = _span(cell, rows[-1].high if rows else None)
            rows.append(Row(line.number, *span, text, open_end(cell)))
        except Refusal as fault:
            findings.faults.append(f"Line {line.number} {fault}")
    return rows


def _parts(line: Line, columns: Columns, low: int) -> tuple[str, str]:
    """Its numbers and its text."""
    cell = line.cell(low)
    # A row that is added by hand has a space, since a browser's Tab key leaves the box.
    if line.filled == [cell] and not is_date(cell) and (found := NUMBERED_LINE.fullmatch(cell)):
        return found["span"], found["text"]
    if columns.high is not None and line.cell(columns.high):
        cell = f"{cell}-{line.cell(columns.high)}"
    return cell, columns.text_of(line)


def _continued(row: Row, line: int, text: str, findings: Findings) -> Row:
    if row.text:
        findings.remarks.append(
            f"Line {line} has no number, so it is a part of row {row.span}: {quoted(text)}."
        )
    is_full = len(row.text) > LONGEST_ROW
    return row if is_full else row._replace(text=f"{row.text} {text}".strip())


def _span(cell: str, previous: int | None) -> tuple[int, int]:
    if is_date(cell):
        raise Refusal(
            f"has {quoted(cell)}: the spreadsheet has made a date of a range. Type the range again."
        )
    if not (digits := span_in(cell)):
        has = quoted(cell) if cell else "nothing"
        raise Refusal(f"has {has} where a number or a range, like 4-6, should be.")
    low = face(digits[0], after=previous)
    high = low if digits[0] == digits[1] else face(digits[1], after=low)
    if high < low:
        raise Refusal(f"runs backwards: {quoted(cell)}.")
    return low, high
