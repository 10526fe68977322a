"""Finding the lines of a pasted class that name a template, such as "B: Parry" or "Template C"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import NamedTuple

from characters.rules.classes.lines import PastedLine, is_a_name
from characters.rules.creation.class_list import DELTA, USUAL_TEMPLATES

_THEN = r"(?P<more>\+?)\?{0,2}(?: ?[:.)\]]+ ?| ?[-–—]+ |[–—]|$)"
_WORD = r"(?i:template|tier|rank|level)"
_LETTERED = [
    re.compile(rf"(?P<letter>{DELTA}|(?i:delta))(?: (?i:templates?|abilities))?{_THEN}"),
    re.compile(rf"{_WORD} (?P<letter>[A-Z{DELTA}])(?:{_THEN}| (?=[A-Z+(]))"),
    re.compile(rf"[(\[]?(?P<letter>[A-Z])(?: (?i:template))?{_THEN}"),
]
_BARE = re.compile(rf"(?P<letter>[A-Z{DELTA}])(?P<more>\+?)\?{{0,2}} (?=[A-Z+“\"])")
_AFTER_NAME = re.compile(
    rf"(.{{1,60}}?) [(\[](?:{_WORD} )?([A-Z{DELTA}])[)\]]((?:[:.]| [-–—]|$).*)"
)
_NUMBERED = re.compile(rf"{_WORD} (?P<number>[1-9]){_THEN}")
_SPELL_NUMBERS = re.compile(r"[RT]: ")  # A spell's range or target, before "D:" for its duration.


class Marker(NamedTuple):
    letter: str
    rest: PastedLine  # What follows the letter.
    repeats: bool = False  # Whether it is written as "C+", for that template and later ones.
    was_a_number: bool = False


def markers_in(lines: Sequence[PastedLine], class_name: str) -> dict[int, Marker]:
    """Return the lines that name a template, by index. Numbers count if there are no letters."""
    found: dict[int, Marker] = {}
    has_b = any(re.match(r"B\+? [A-Z+]", line.text) for line in lines)
    for at, line in enumerate(lines):
        marker = _lettered(line, class_name) or (_bare(line, has_b=has_b))
        if not marker or (at and not line.after_gap and _SPELL_NUMBERS.match(lines[at - 1].text)):
            continue
        place = ascii_uppercase.find(marker.letter)
        seen = {each.letter for each in found.values()}
        if place < USUAL_TEMPLATES or ascii_uppercase[place - 1] in seen:
            found[at] = marker
    return found or _numbered(lines)


def _lettered(line: PastedLine, class_name: str) -> Marker | None:
    named = re.compile(rf"(?i:{re.escape(class_name)}) (?:{_WORD} )?(?P<letter>[A-Z]){_THEN}")
    for pattern in (*_LETTERED, *([named] if class_name else [])):
        if found := pattern.match(line.text):
            letter = found["letter"] if len(found["letter"]) == 1 else DELTA
            return Marker(letter, line.from_column(found.end()), bool(found["more"]))
    if (found := _AFTER_NAME.fullmatch(line.text)) and is_a_name(found[1], loosely=True):
        return Marker(found[2], PastedLine(found[1] + found[3], bold=found[1]))
    return None


def _bare(line: PastedLine, *, has_b: bool) -> Marker | None:
    """Read a letter with only a space after it. "A" is also a word, so it needs a "B" too."""
    if not (found := _BARE.match(line.text)):
        return None
    rest = line.from_column(found.end())
    first = re.split(r"[,.:;]| [-–—] ", rest.text)[0]
    is_a_word = found["letter"] == "A" and not (has_b and (first[:1] == "+" or is_a_name(first)))
    return None if is_a_word else Marker(found["letter"], rest, bool(found["more"]))


def _numbered(lines: Sequence[PastedLine]) -> dict[int, Marker]:
    """Read "Level 2" as template B or, failing that, the first list of exactly four items."""
    levels = {at: found for at, line in enumerate(lines) if (found := _NUMBERED.match(line.text))}
    if levels:
        return {
            at: Marker(
                ascii_uppercase[int(it["number"]) - 1],
                lines[at].from_column(it.end()),
                was_a_number=True,
            )
            for at, it in levels.items()
        }
    items = [(at, line) for at, line in enumerate(lines) if line.bullet[:1].isdigit()]
    numbers = [line.bullet for _, line in items[: USUAL_TEMPLATES + 1]]
    if numbers[:USUAL_TEMPLATES] != ["1.", "2.", "3.", "4."] or "5." in numbers:
        return {}
    return {
        at: Marker(letter, replace(line, bullet=""), was_a_number=True)
        for letter, (at, line) in zip("ABCD", items, strict=False)
    }
