"""Finding the header, and which column holds what."""

from dataclasses import dataclass
from itertools import takewhile

from gmtools.rules.prep.reading.cells import HIGH, LOW, MOST_HEADINGS, WEIGHT, Line
from gmtools.rules.prep.reading.numbers import DIE, is_numeric

_LONGEST_LABEL = 40
_MOST_COLUMNS = 50


@dataclass(frozen=True)
class Columns:
    """`low` holds a number or a range, whose top may have a `high` column of its own."""

    header: Line
    low: int | None
    high: int | None
    weight: int | None

    def label(self, column: int) -> str:
        return self.header.cell(column)[:_LONGEST_LABEL]

    def text_of(self, line: Line) -> str:
        """Its other cells. Each after the first is told apart by its heading."""
        numbers = (self.low, self.high, self.weight if self.low is None else None)
        cells = [(at, cell) for at, cell in enumerate(line.cells) if cell and at not in numbers]
        return "".join(
            self._joint(at) + cell if place else cell for place, (at, cell) in enumerate(cells)
        )

    def _joint(self, column: int) -> str:
        return f" · {label}: " if (label := self.label(column)) else ", "


def laid_out(lines: list[Line]) -> tuple[list[Line], Columns, list[Line]]:
    """The lines above the header, the columns, and the lines that hold rows."""
    top = list(takewhile(lambda line: not line.is_numbered, lines))
    is_numbered = _is_numbered(lines[len(top) :], len(top))
    if header := _header(top, is_numbered=is_numbered):
        at = lines.index(header)
        above, body = lines[:at], [line for line in lines[at:] if line.cells != header.cells]
    else:
        at = len(top) if is_numbered else int(_has_a_title(lines))
        above, header, body = lines[:at], Line(0, []), lines[at:]
    return above, _columns(_aligned(header, body), body), body


def _is_numbered(rest: list[Line], above: int) -> bool:
    """A plain list may have a bare number among its rows."""
    return any(len(line.cells) > 1 for line in rest[:1]) and above < len(rest) + MOST_HEADINGS


def _header(top: list[Line], *, is_numbered: bool) -> Line | None:
    """Over numbered rows, it may be in any words, but a line of one cell is a title."""
    lines = [line for line in top if len(line.filled) > 1] if is_numbered else top[:MOST_HEADINGS]
    nearest = lines[-1] if is_numbered and lines else None
    known = (line for line in lines if line.is_header)
    return max(known, key=lambda line: len(line.filled), default=nearest)


def _has_a_title(lines: list[Line]) -> bool:
    """A list loses its numbers when it is copied, but "d6 omens" over six lines is no row."""
    first = lines[0].text if len(lines) > 1 else ""
    die = DIE.search(first)
    fits = die is not None and die[1] in (None, "1") and die[2] == str(len(lines) - 1)
    return fits or first.endswith(":")


def _aligned(header: Line, body: list[Line]) -> Line:
    """Trimming a text takes the tabs of any empty cells from the start of its first line."""
    lost = min((len(line.cells) for line in body), default=0) - len(header.cells)
    return Line(header.number, [""] * lost + header.cells) if header.number == 1 else header


def _columns(header: Line, body: list[Line]) -> Columns:
    used = [at for at in range(_MOST_COLUMNS) if any(line.cell(at) for line in body)]
    weight = next((at for at in used if WEIGHT.fullmatch(header.cell(at))), None)
    likely = [*(at for at in used if LOW.fullmatch(header.cell(at))), *used[:1]]
    numeric = (at for at in likely if at != weight and _holds_numbers(body, at))
    low = next(numeric, None) if len(used) > 1 else None
    high = low + 1 if low is not None and HIGH.fullmatch(header.cell(low + 1)) else None
    return Columns(header, low, high, weight)


def _holds_numbers(body: list[Line], column: int) -> bool:
    cells = [cell for line in body if (cell := line.cell(column))]
    return 2 * sum(map(is_numeric, cells)) >= len(cells)
