"""Patterns for the ways in which tables write their numbers and name their dice."""

import re
from enum import Enum

from sessions.engine.text import clean_text

_DASH = "[-−–—‐‑‒]"
_NUMBER = r"(?:\d{1,3},\d{3}|\d{1,7})"
_SPAN = rf"({_NUMBER})(?:\s?(?:{_DASH}{{1,2}}|to|\.\.)\s?({_NUMBER}))?"
_UP = r"\+|(?i: or (?:more|higher|above|over))"
# This matches the dash in "6-" and "6- A miss", and not the one in "2- 3".
_DOWN = rf"{_DASH}(?![^\s:])(?! \d+$)|(?i: or (?:less|lower|below|under))"
_AT_LEAST, _AT_MOST = "≥|>=", "≤|<="
_OPEN_SPAN = rf"(?:(?:{_AT_LEAST}|{_AT_MOST}) ?)?{_SPAN}(?:{_UP}|{_DOWN})?"
# A spreadsheet is kept from making a date of 1-3 by writing '1-3 or ="1-3".
_CELL = re.compile(rf"""(?:'|="|[(#])?{_OPEN_SPAN}(?:\.0+|[.):"])?""")
_DATE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d{1,4}|\d\d?/\d\d?|\d\d?(-|\. ?)[^\W\d]{3}|[^\W\d]{3}-\d\d?"
)

NUMBERED_LINE = re.compile(
    rf"[(#]?(?P<span>{_OPEN_SPAN})(?:\.(?!\d)|[):]|\s?{_DASH}(?!\d)|\s|$)\s?(?P<text>.*)"
)
DIE = re.compile(r"(?<!\w)([1-9]\d?)?d([1-9]\d{0,5}|%|00)(?!\w)", re.IGNORECASE)


class End(Enum):
    """The end of the die that a row runs on to, as 12+ does to the top."""

    BOTTOM = re.compile(rf"{_AT_MOST}|\d(?:{_DOWN})")
    TOP = re.compile(rf"{_AT_LEAST}|\d(?:{_UP})")


def open_end(cell: str) -> End | None:
    return next((end for end in End if end.value.search(cell)), None)


def span_in(cell: str) -> tuple[str, str] | None:
    """Return the digits of the cell's lowest and highest number, which may be the same."""
    if not (found := _CELL.fullmatch(clean_text(cell))):
        return None
    low, high = found[1], found[2] or found[1]
    return low.replace(",", ""), high.replace(",", "")


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell))


def is_numeric(cell: str) -> bool:
    """Return whether the cell holds numbers, or did until a spreadsheet took them for a date."""
    return bool(span_in(cell)) or is_date(cell)


def face(digits: str, *, after: int | None) -> int:
    """Return the digits as a number. After an earlier number, 0 is 10 and 00 is 100."""
    if int(digits) or after is None:
        return int(digits)
    return int("1" + "0" * max(len(digits), len(str(after))))
