"""Reading a pack's text, within limits, into a `Pack`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

import tomli
from msgspec import ValidationError, convert
from msgspec.structs import asdict

from characters.rules.effects import Effects
from characters.rules.packs.caching import cached_by_size
from characters.rules.packs.faults import BadPack, Fault, Path, refusal
from characters.rules.packs.schema import MOST_ROWS, Pack, Sections
from characters.rules.packs.shapes import converted, too_long
from sessions.engine.text import UNPRINTABLE

MOST_BYTES = 2 * 2**20
DEEPEST = 16
MOST_KEYS = 100  # Under one heading, or in one pair of braces.
MOST_IN_ALL = 3000  # The rows of all its lists.
MOST_VALUES = 200_000
_LARGE = 100_000  # In a longer text, finding a line takes longer than a refusal should.

# A text in quotes, or a comment. One that is never closed matches too, so nothing is read twice.
_PROSE = re.compile(
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#.*"
)
_TOO_DEEP = f"Brackets and dotted keys nest at most {DEEPEST} deep."
_KEY = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
# The parser takes quadratic time over the parts of a key, so a very long one is refused first.
_LONG_KEY = re.compile(rf"(?:\.{_KEY}){{{3 * DEEPEST}}}")
_LONG_NUMBER = re.compile(r"\d[\d_]{18}|0[xob][\da-fA-F_]{15}")
_QUOTES = 'Put text and dice in straight quotes, as in damage = "d6".'
# What to do about each of the parser's commonest complaints.
_ADVICE = {
    "Invalid value": _QUOTES,
    "Expected newline or end of document": _QUOTES,
    "Illegal character '\\n'": 'Close the quotes, or put a text of several lines between """.',
    "Cannot overwrite a value": "This key is given twice. Is a [[heading]] missing above it?",
    "Cannot declare": "Each entry of a list has a heading in double brackets, like [[feats]].",
    "Cannot mutate immutable": "Give a list in [ ] or under [[headings]], but not both.",
    "Unclosed": "A comma or a closing bracket is missing here, or just before.",
    "Unescaped": "Double a backslash, or put the text in 'single quotes'.",
    "Expected '=' after a key": 'A line is written key = "value", with no space in the key.',
}
# And about what comes along when a pack is copied from a web page.
_PASTED = {
    "`": "Delete the lines of backticks around the pack.",
    "\xa0": "This is a non-breaking space. Replace each with a plain one.",
}


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise BadPack(Fault((), "A pack takes at most 2 MB, and this is more. Split it in two."))


@cached_by_size(128)
def read_pack(text: str) -> Pack:
    """Read a pack, or raise `BadPack`. Its lists are checked later, against a game."""
    pack, faults = read_leniently(text)
    if faults:
        raise refusal(text, faults)
    return pack


def read_leniently(text: str) -> tuple[Pack, list[Fault]]:
    """Return a pack without its faulty sections, and their faults, so that more can be found."""
    content = _parse(text)
    _check_counts(content, is_large=len(text) > _LARGE)
    if faults := list(_bad_values(text, content, ())):
        raise refusal(text, faults)
    others = [key for key in content if key not in Sections.__struct_fields__]
    lists = {key: content.pop(key) for key in others}
    if not (sections := converted(content, Sections, (), faults)):
        faulty = {fault.path[0] for fault in faults if fault.path}
        if faulty & {"game", "ruleset"}:
            raise refusal(text, faults)
        rest = {key: value for key, value in content.items() if key not in faulty}
        sections = converted({"id": "faulty", "name": "This pack"} | rest, Sections, (), faults)
    for rows in lists.values():
        _convert_effects(rows)
    return Pack(**asdict(sections) | {"name": " ".join(sections.name.split())}, lists=lists), faults


def _check_counts(content: dict[str, Any], *, is_large: bool) -> None:
    """Refuse too many rows or keys before any is read. A small pack's faults wait for lines."""
    lists = {key: rows for key, rows in content.items() if isinstance(rows, list)}
    counts = {key: len(it) for key, it in lists.items() if key not in Sections.__struct_fields__}
    if sum(counts.values()) > MOST_IN_ALL:
        too_many = f"A pack's lists have at most {MOST_IN_ALL:,} rows in all. Split it in two."
        raise BadPack(Fault((), too_many))
    if not is_large:
        return
    too_many = f"A pack has at most {MOST_ROWS:,} of these."
    in_lists = (Fault((key,), too_many) for key, count in counts.items() if count > MOST_ROWS)
    faults = chain(too_long(lists, Sections), in_lists, _crowded(content, ()))
    if fault := next(faults, None):
        raise BadPack(fault)


def _crowded(value: Any, path: Path) -> Iterator[Fault]:
    """Yield each table that has too many keys."""
    if isinstance(value, dict) and len(value) > MOST_KEYS:
        yield _too_many_keys(value, path)
    for step, each in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(each, dict | list) and len(path) < DEEPEST:
            yield from _crowded(each, (*path, step))


def _too_many_keys(table: dict[str, Any], path: Path) -> Fault:
    return Fault(path, f"This has {len(table):,} keys, and the most is {MOST_KEYS}.")


def _check_values(text: str) -> None:
    """Refuse too many values before parsing them. Each ends at a comma or with its line."""
    if text.count(",") + text.count("\n") <= MOST_VALUES:
        return
    bare = _PROSE.sub(lambda found: "" if found[0][0] == "#" else "_", text)
    ends = (line.rstrip()[-1:] for line in bare.split("\n"))
    if bare.count(",") + sum(end not in ("", ",") for end in ends) > MOST_VALUES:
        too_many = f"A pack has at most {MOST_VALUES:,} values in all. Split it in two."
        raise BadPack(Fault((), too_many))


def _convert_effects(rows: Any) -> None:
    """Convert sound effects here, since doing so for each game is most of the cost of a check."""
    for row in rows if isinstance(rows, list) else ():
        if isinstance(row, dict) and "effects" in row:
            with suppress(ValidationError):
                row["effects"] = convert(row["effects"], Effects)


def _parse(text: str) -> dict[str, Any]:
    check_size(len(text))
    check_size(len(text.encode(errors="replace")))
    if found := _LONG_KEY.search(text):
        raise BadPack(Fault((), _TOO_DEEP, _line_at(text, found.start())))
    _check_values(text)
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise BadPack(Fault((), _not_toml(text, error), error.lineno)) from None
    except RecursionError:
        raise _too_deep(text) from None
    except ValueError:
        raise _too_large(text) from None


def _not_toml(text: str, error: tomli.TOMLDecodeError) -> str:
    advice = (words for start, words in _ADVICE.items() if error.msg.startswith(start))
    what_to_do = _PASTED.get(text[error.pos : error.pos + 1]) or next(advice, "")
    return f"This is not TOML, at column {error.colno}: {error.msg[:100]}. {what_to_do}".strip()


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _too_deep(text: str) -> BadPack:
    """Refuse a text that is not safe to search for a path, at the line where it gets too deep."""
    depth = 0
    for bracket in re.finditer(r"[][{}]", text):
        if (depth := depth + (1 if bracket[0] in "[{" else -1)) >= DEEPEST:
            return BadPack(Fault((), _TOO_DEEP, _line_at(text, bracket.start())))
    dots = [line.count(".") for line in text.split("\n")]
    return BadPack(Fault((), _TOO_DEEP, dots.index(max(dots)) + 1))


def _too_large(text: str) -> BadPack:
    line = _line_at(text, found.start()) if (found := _LONG_NUMBER.search(text)) else 0
    return BadPack(Fault((), "This number is too large.", line))


def _bad_values(text: str, value: Any, path: Path) -> Iterator[Fault]:
    """Find what no part of a pack may have. An escape can hide it from a search of the text."""
    if len(path) > DEEPEST:
        raise _too_deep(text)
    if isinstance(value, int) and abs(value) >= 10**18:
        raise _too_large(text)
    if isinstance(value, str) and (found := UNPRINTABLE.search(value)):
        yield Fault(path, f"This has the control character U+{ord(found[0]):04X}. Delete it.")
    elif isinstance(value, dict):
        if len(value) > MOST_KEYS:
            yield _too_many_keys(value, path)
        for key, each in value.items():
            yield from _bad_values(text, key, (*path, key))
            yield from _bad_values(text, each, (*path, key))
    elif isinstance(value, list):
        for at, each in enumerate(value):
            yield from _bad_values(text, each, (*path, at))
