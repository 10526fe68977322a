"""Splitting text into lines of cells, whether it is a spreadsheet's or a list."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice
from typing import NamedTuple

from gmtools.rules.prep.reading.limits import MOST_ROWS, TOO_LONG
from gmtools.rules.prep.reading.numbers import DIE, NUMBERED_LINE, is_numeric, span_in
from sessions.engine.refusals import Refusal

WEIGHT = re.compile(r"weights?|weighting|chance|frequency|probability|%", re.IGNORECASE)
LOW = re.compile(rf"roll|range|dic?e|#|no\.?|from|min|low|(roll )?\(?{DIE.pattern}\)?", re.I)
HIGH = re.compile(r"to|max|high", re.IGNORECASE)
_TEXT = re.compile(r"result|name|entry|text|item|description|encounter|outcome|effect", re.I)
# Lines that only draw a rule or a fence, or tell Excel its separator.
_FURNITURE = re.compile(r"[-=_:\s]{3,}|```\w*|sep=.?", re.IGNORECASE)
_BULLET = re.compile(r"^[-*•◦–] ")
_SEPARATORS = "\t;,|"
_SAMPLE = 60
# A row may run over several lines.
_MOST_LINES = 5 * MOST_ROWS
MOST_HEADINGS = 6


class Line(NamedTuple):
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
        words = (WEIGHT, LOW, _TEXT)
        return any(word.fullmatch(cell) for cell in self.filled for word in words)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def lines_of(text: str) -> list[Line]:
    """Those that are not blank. A numbered list comes back as two columns."""
    samples = {mark: _split(text, mark, _SAMPLE) for mark in _SEPARATORS if mark in text}
    if mark := next((mark for mark, lines in samples.items() if _are_columns(lines)), None):
        return _whole(text, mark)
    for mark in dict.fromkeys([*samples, ","]):
        if _is_one_column(samples.get(mark, [])) and _is_one_column(lines := _whole(text, mark)):
            return _listed(lines)
    return _listed(_whole(text, None))


def _is_one_column(lines: list[Line]) -> bool:
    """One column of a spreadsheet still has its quotes, and the separators of its empty cells."""
    return all(len(line.filled) == 1 and len(line.cells) == len(lines[0].cells) for line in lines)


def _are_columns(lines: list[Line]) -> bool:
    divided = [line for line in lines if len(line.filled) > 1]
    has_header = any(line.is_header for line in lines[:MOST_HEADINGS] if line in divided)
    numbered = [line for line in divided if line.is_numbered]
    body = len(lines) - (lines.index(numbered[0]) if numbered else 0)
    is_numbered = 2 * len(numbered) > body and (len(numbered) > 1 or len(lines) < 3)
    return is_numbered or (has_header and 2 * len(divided) > len(lines) - 2)


def _whole(text: str, mark: str | None) -> list[Line]:
    if len(lines := _split(text, mark, _MOST_LINES + 1)) > _MOST_LINES:
        raise Refusal(TOO_LONG)
    return lines


def _split(text: str, mark: str | None, most: int) -> list[Line]:
    if mark:
        try:
            return list(islice(_not_blank(_as_csv(text, mark)), most))
        except csv.Error:
            pass  # Its quotes are speech, and not a spreadsheet's.
    plain = (line.split(mark) if mark else [line] for line in text.splitlines())
    return list(islice(_not_blank(enumerate(plain, start=1)), most))


def _as_csv(text: str, mark: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        StringIO(text, newline=None), delimiter=mark, skipinitialspace=True, strict=True
    )
    number = 1
    for cells in reader:
        yield number, cells
        number = reader.line_num + 1


def _not_blank(lines: Iterator[tuple[int, list[str]]]) -> Iterator[Line]:
    for number, cells in lines:
        if (text := "".join(cells).strip()) and not _FURNITURE.fullmatch(text):
            yield Line(number, [" ".join(cell.split()) for cell in cells])


def _listed(lines: list[Line]) -> list[Line]:
    found = {line.number: it for line in lines if (it := NUMBERED_LINE.fullmatch(line.text))}
    spans = [(int(span[0]), int(span[1])) for it in found.values() if (span := span_in(it["span"]))]
    if _starts_with_a_title(spans):
        del found[min(found)], spans[0]
    if not _counts_up(spans) and 2 * len(found) <= len(lines):
        return [Line(line.number, [_BULLET.sub("", line.text)]) for line in lines]
    return [Line(line.number, _in_two(line.text, found.get(line.number))) for line in lines]


def _starts_with_a_title(spans: list[tuple[int, int]]) -> bool:
    """As in "20 things in a cave", over rows that start from 1."""
    return _counts_up(spans[1:]) and spans[0][0] == spans[0][1] > 1 >= spans[1][0]


def _counts_up(spans: list[tuple[int, int]]) -> bool:
    if len(spans) < 2:
        return False
    (low, high), (following, _) = spans[:2]
    return following == high + 1 and (low <= 1 or low < high)


def _in_two(text: str, found: re.Match[str] | None) -> list[str]:
    return [found["span"], _BULLET.sub("", found["text"])] if found else ["", text]
