"""Splitting a table's text into lines of cells, and finding which column holds what."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from io import StringIO
from itertools import islice, takewhile
from typing import NamedTuple

from gmtools.rules.prep.parsing.numbers import DIE, NUMBERED_LINE, is_numeric, span_in
from sessions.engine.refusals import Refusal

MOST_ROWS = 10_000
TOO_LONG = f"A table takes at most {MOST_ROWS:,} rows, and this has more. Split it up."

# Headings that say what a column holds.
_WEIGHT = re.compile(r"weights?|weighting|chance|frequency|probability|%", re.IGNORECASE)
_LOW = re.compile(rf"roll|range|dic?e|#|no\.?|from|min|low|(roll )?\(?{DIE.pattern}\)?", re.I)
_HIGH = re.compile(r"to|max|high", re.IGNORECASE)
_TEXT = re.compile(r"result|name|entry|text|item|description|encounter|outcome|effect", re.I)
# Lines that only draw a rule or a fence, or tell Excel its separator.
_DECORATION = re.compile(r"[-=_:\s]{3,}|```\w*|sep=.?", re.IGNORECASE)
_BULLET = re.compile(r"^[-*•◦–] ")
_SEPARATORS = "\t;,|"
_SAMPLE = 60
# A row may run over several lines.
_MOST_LINES = 5 * MOST_ROWS
_MOST_HEADINGS = 6
_LONGEST_LABEL = 40
_MOST_COLUMNS = 50


class SourceLine(NamedTuple):
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return ", ".join(self.filled)

    @property
    def is_numbered(self) -> bool:
        return is_numeric(self.filled[0])

    @property
    def is_header(self) -> bool:
        words = (_WEIGHT, _LOW, _TEXT)
        return any(word.fullmatch(cell) for cell in self.filled for word in words)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def split_lines(text: str) -> list[SourceLine]:
    """Return the lines that are not blank, as cells. A numbered list comes back as two columns."""
    samples = {sep: _split(text, sep, _SAMPLE) for sep in _SEPARATORS if sep in text}
    if sep := next((sep for sep, lines in samples.items() if _are_columns(lines)), None):
        return _split_all(text, sep)
    for sep in dict.fromkeys([*samples, ","]):
        if _is_one_column(samples.get(sep, [])) and _is_one_column(lines := _split_all(text, sep)):
            return _parse_list(lines)
    return _parse_list(_split_all(text, None))


def _is_one_column(lines: list[SourceLine]) -> bool:
    """Return whether each line fills just one cell, as in one column of a spreadsheet."""
    return all(len(line.filled) == 1 and len(line.cells) == len(lines[0].cells) for line in lines)


def _are_columns(lines: list[SourceLine]) -> bool:
    """Return whether most lines have several cells, and are numbered or under a header."""
    divided = [line for line in lines if len(line.filled) > 1]
    has_header = any(line.is_header for line in lines[:_MOST_HEADINGS] if line in divided)
    # A number beside an empty cell counts too, so that its missing result is reported.
    numbered = [line for line in lines if divided and len(line.cells) > 1 and line.is_numbered]
    body = len(lines) - (lines.index(numbered[0]) if numbered else 0)
    is_numbered = 2 * len(numbered) > body and (len(numbered) > 1 or len(lines) < 3)
    return is_numbered or (has_header and 2 * len(divided) > len(lines) - 2)


def _split_all(text: str, sep: str | None) -> list[SourceLine]:
    if len(lines := _split(text, sep, _MOST_LINES + 1)) > _MOST_LINES:
        raise Refusal(TOO_LONG)
    return lines


def _split(text: str, sep: str | None, most: int) -> list[SourceLine]:
    if sep:
        try:
            return list(islice(_not_blank(_as_csv(text, sep)), most))
        except csv.Error:
            pass  # The quotes are part of the text, so split it without the CSV rules.
    plain = (line.split(sep) if sep else [line] for line in text.splitlines())
    return list(islice(_not_blank(enumerate(plain, start=1)), most))


def _as_csv(text: str, sep: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        StringIO(text, newline=None), delimiter=sep, skipinitialspace=True, strict=True
    )
    number = 1
    for cells in reader:
        yield number, cells
        number = reader.line_num + 1


def _not_blank(lines: Iterator[tuple[int, list[str]]]) -> Iterator[SourceLine]:
    for number, cells in lines:
        if (text := "".join(cells).strip()) and not _DECORATION.fullmatch(text):
            yield SourceLine(number, [" ".join(cell.split()) for cell in cells])


def _parse_list(lines: list[SourceLine]) -> list[SourceLine]:
    """Split a numbered list into numbers and text, or take the bullets off a plain one."""
    found = {line.number: it for line in lines if (it := NUMBERED_LINE.fullmatch(line.text))}
    spans = [(int(span[0]), int(span[1])) for it in found.values() if (span := span_in(it["span"]))]
    if _starts_with_a_title(spans):
        del found[min(found)], spans[0]
    if not _counts_up(spans) and 2 * len(found) <= len(lines):
        return [SourceLine(line.number, [_BULLET.sub("", line.text)]) for line in lines]
    cells = {number: [it["span"], _BULLET.sub("", it["text"])] for number, it in found.items()}
    return [SourceLine(line.number, cells.get(line.number, ["", line.text])) for line in lines]


def _starts_with_a_title(spans: list[tuple[int, int]]) -> bool:
    """Return whether the first number is part of a title, as in "20 things in a cave"."""
    return _counts_up(spans[1:]) and spans[0][0] == spans[0][1] > 1 >= spans[1][0]


def _counts_up(spans: list[tuple[int, int]]) -> bool:
    if len(spans) < 2:
        return False
    (low, high), (following, _) = spans[:2]
    return following == high + 1 and (low <= 1 or low < high)


@dataclass(frozen=True)
class Columns:
    """Which columns hold a table's numbers. All the others hold its text."""

    header: SourceLine
    low: int | None  # A number, or a whole range.
    high: int | None  # The top of the range, if that has a column of its own.
    weight: int | None

    def label(self, column: int) -> str:
        return self.header.cell(column)[:_LONGEST_LABEL]

    def text_of(self, line: SourceLine) -> str:
        """Join the line's text cells, with its column's heading before each but the first."""
        numbers = (self.low, self.high, self.weight if self.low is None else None)
        cells = [(at, cell) for at, cell in enumerate(line.cells) if cell and at not in numbers]
        return "".join(
            self._separator(at) + cell if place else cell for place, (at, cell) in enumerate(cells)
        )

    def _separator(self, column: int) -> str:
        return f" · {label}: " if (label := self.label(column)) else ", "


def find_columns(lines: list[SourceLine]) -> tuple[list[SourceLine], Columns, list[SourceLine]]:
    """Return the lines above the header, the columns, and the lines that hold rows."""
    top = list(takewhile(lambda line: not line.is_numbered, lines))
    is_numbered = _is_numbered(lines[len(top) :], len(top))
    if header := _find_header(top, is_numbered=is_numbered):
        at = lines.index(header)
        above, body = lines[:at], [line for line in lines[at:] if line.cells != header.cells]
    else:
        at = len(top) if is_numbered else int(_has_a_title(lines))
        above, header, body = lines[:at], SourceLine(0, []), lines[at:]
    return above, _identify_columns(_align(header, body), body), body


def _is_numbered(rest: list[SourceLine], above: int) -> bool:
    """Return whether the rows are numbered, and not a plain list with a bare number in it."""
    return any(len(line.cells) > 1 for line in rest[:1]) and above < len(rest) + _MOST_HEADINGS


def _find_header(top: list[SourceLine], *, is_numbered: bool) -> SourceLine | None:
    """Return the header, if any. Over numbered rows it needs no known words, only two cells."""
    lines = [line for line in top if len(line.filled) > 1] if is_numbered else top[:_MOST_HEADINGS]
    nearest = lines[-1] if is_numbered and lines else None
    known = (line for line in lines if line.is_header)
    return max(known, key=lambda line: len(line.filled), default=nearest)


def _has_a_title(lines: list[SourceLine]) -> bool:
    """Return whether an unnumbered list starts with a title, such as "d6 omens" over six rows."""
    first = lines[0].text if len(lines) > 1 else ""
    die = DIE.search(first)
    fits = die is not None and die[1] in (None, "1") and die[2] == str(len(lines) - 1)
    return fits or first.endswith(":")


def _align(header: SourceLine, body: list[SourceLine]) -> SourceLine:
    """Restore the empty cells that the first line lost when the text was trimmed."""
    lost = min((len(line.cells) for line in body), default=0) - len(header.cells)
    return SourceLine(header.number, [""] * lost + header.cells) if header.number == 1 else header


def _identify_columns(header: SourceLine, body: list[SourceLine]) -> Columns:
    used = [at for at in range(_MOST_COLUMNS) if any(line.cell(at) for line in body)]
    weight = next((at for at in used if _WEIGHT.fullmatch(header.cell(at))), None)
    likely = [*(at for at in used if _LOW.fullmatch(header.cell(at))), *used[:1]]
    numeric = (at for at in likely if at != weight and _holds_numbers(body, at))
    # A lone column of numbers is the results, unless the header names an empty column for those.
    lacks_results = len(header.filled) > 1 and not any(
        _TEXT.fullmatch(header.cell(at)) for at in used
    )
    low = next(numeric, None) if len(used) > 1 or lacks_results else None
    high = low + 1 if low is not None and _HIGH.fullmatch(header.cell(low + 1)) else None
    return Columns(header, low, high, weight)


def _holds_numbers(body: list[SourceLine], column: int) -> bool:
    cells = [cell for line in body if (cell := line.cell(column))]
    return 2 * sum(map(is_numeric, cells)) >= len(cells)
