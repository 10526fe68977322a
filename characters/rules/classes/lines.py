"""The lines of a pasted class, with Markdown's marks read and wrapped lines joined."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from markdown_it import MarkdownIt

from sessions.engine.text import without_terminal_codes

LONGEST_NAME = 60
_MOST_WORDS = 7  # In a name.
_WRAPPED_AT = 45  # No narrower text is taken to be wrapped, unless it goes on in lower case.
_SMALL_WORDS = re.compile("an?|and|as|at|by|for|from|in|into|of|on|or|the|to|up|vs|with")
_LEADING_ON = re.compile(rf"(?:,|\b(?:{_SMALL_WORDS.pattern}|gains?|gets?|have|deal|add))$")

_MARKDOWN = MarkdownIt("zero").enable(["emphasis", "escape", "backticks", "entity", "link"])
_START = re.compile(
    r"(?:> ?)*(?:(?P<hashes>#{1,6}) |(?P<bullet>[-*] |[•◦▪‣●·] ?)|(?P<number>\d{1,2})[.)] )?"
)
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u2060\ufeff]")
_RULE = re.compile(r"[-=_*|: ]{3,}")
_TIMES = re.compile(r"(?<=[\d\])])\*(?=[\d\[(])")  # As in [dice]*10, which is no emphasis.
_LABEL = re.compile(r"(.{1,60}?)(?: ?(:)(?: |$)| [-–—]+ | ?—|([.!]) )(.*)")
_SEPARATOR = re.compile(r"^[ :.\-–—]*(?: |$)|^[:—]")
# How a line that has a job of its own may start, so that it never continues a wrapped line.
_OWN_LINE = re.compile(r"[(\[]?[A-HΔ]\+?\??(?:[:.)\]]| [-–—:] |$)|[B-HΔ] |[Tt]emplate \w\b|\+\d")


@dataclass(frozen=True)
class PastedLine:
    text: str  # With no marks.
    heading: int = 0  # The level of a Markdown heading.
    bold: str = ""  # The words in bold or italics that it starts with.
    bullet: str = ""  # "•" or a number such as "2.", for an item of a list.
    after_gap: bool = False  # Whether a blank line comes before it.

    @property
    def whole(self) -> str:
        return f"{self.bullet} {self.text}".strip()

    @cached_property
    def label(self) -> tuple[str, str] | None:
        """Return the name that it starts with, and the rest: "Parry" and "Once a day…"."""
        bold = self.bold.rstrip(" :.-–—")
        rest = self.text[len(bold) :]
        is_named = is_a_name(bold, loosely=True) or (bold and re.match(r" ?[:–—]| - ", rest))
        if is_named and len(bold) <= LONGEST_NAME and not re.match(r",|['’ ]?[a-z]", rest):
            return bold, _SEPARATOR.sub("", rest).strip()
        if (found := _LABEL.fullmatch(self.text)) and is_a_name(found[1], loosely=bool(found[2])):
            return found[1] + ("!" if found[3] == "!" else ""), found[4].strip()
        is_short = len(self.text) <= LONGEST_NAME
        is_a_title = is_a_name(self.text) and not (self.text.endswith(".") or self.bullet)
        return (self.text, "") if is_short and (self.heading or is_a_title) else None

    def from_column(self, start: int) -> "PastedLine":
        """Return what is left of the line after its first characters."""
        bold = self.bold[start:].strip()
        return PastedLine(self.text[start:].strip(), bold=bold, after_gap=self.after_gap)


def is_a_name(text: str, *, loosely: bool = False) -> bool:
    """Return whether the words are a title. `loosely`, a few words need only the first capital."""
    words = text.split()
    if not 0 < len(words) <= _MOST_WORDS or not text.lstrip("\"'“‘")[:1].isupper():
        return False
    is_titled = not any(word[0].islower() and not _SMALL_WORDS.fullmatch(word) for word in words)
    return is_titled or (loosely and len(words) <= 3 and words[0] not in ("You", "If", "When"))


def lines_of(text: str) -> list[PastedLine]:
    wrapped: list[
        tuple[PastedLine, list[str]]
    ] = []  # Each line's start, and the pieces that make it.
    last: PastedLine | None = None  # The piece before this one, or None after a gap.
    for written in _written_lines(text):
        is_a_rule = _RULE.fullmatch(written)
        if is_a_rule and last and written[0] == "=":
            wrapped[-1] = replace(wrapped[-1][0], heading=1), wrapped[-1][1]
        line = None if is_a_rule else _read(written, after_gap=not last)
        if line and last and _continues(last, line, len(wrapped[-1][1][-1])):
            wrapped[-1][1].append(written)
        elif line:
            wrapped.append((line, [written]))
        last = line
    # Pieces are read again as one, because a link or some bold words may span them.
    return [
        (pieces[1:] and _read(" ".join(pieces), after_gap=line.after_gap)) or line
        for line, pieces in wrapped
    ]


def _written_lines(text: str) -> Iterator[str]:
    """Yield each line with plain spaces, and with a table's cells as a label and its text."""
    plain = unicodedata.normalize("NFC", without_terminal_codes(text))
    for line in plain.replace("∆", "Δ").splitlines():
        seen = _UNSEEN.sub("", line)
        if seen.strip().startswith("|") and not _RULE.fullmatch(seen.strip()):
            seen = ": ".join(filter(None, map(str.strip, seen.split("|"))))
        yield " ".join(seen.split())


def _read(written: str, *, after_gap: bool) -> PastedLine | None:
    start = _START.match(written)
    assert start, "Every part of the pattern is optional."
    text, bold = _without_marks(written[start.end() :])
    bullet = f"{start['number']}." if start["number"] else "•" if start["bullet"] else ""
    return PastedLine(text, len(start["hashes"] or ""), bold, bullet, after_gap) if text else None


def _without_marks(written: str) -> tuple[str, str]:
    """Return a line's words, and those of them that it starts with in bold or italics."""
    text, bold, depth, address = "", "", 0, ""
    for inline in _MARKDOWN.parseInline(_TIMES.sub(r"\\*", written)):
        for token in inline.children or ():
            if token.type == "link_open":
                address = str(token.attrs["href"])
                text += "" if "/" in address else "["
            elif token.type == "link_close":
                text += f" ({address})" if "/" in address else f"]({address})"
            else:
                depth += token.nesting
                is_leading = text.strip() == bold.strip()
                text += token.content
                bold = text if depth and is_leading else bold
    return " ".join(text.split()), " ".join(bold.split())


def _continues(last: PastedLine, line: PastedLine, width: int) -> bool:
    if last.heading or line.heading or line.bullet or last.bold == last.text:
        return False
    is_mid_sentence = last.text[-1] not in '.!?:)”"'
    if line.text[0].islower():
        return is_mid_sentence or width >= _WRAPPED_AT
    if line.text[0] == "+" and _LEADING_ON.search(last.text):
        return True
    if _OWN_LINE.match(line.text) or line.bold:
        return False
    if last.text.endswith(","):
        return True
    is_a_summary = _OWN_LINE.match(last.text) and not re.search(r" [a-z]{4}", last.text)
    return width >= _WRAPPED_AT and is_mid_sentence and not (is_a_summary or _stands_alone(line))


def _stands_alone(line: PastedLine) -> bool:
    """Return whether a line starts with a name, and not with the last word of a sentence."""
    return bool(line.label) and not re.match(r"\w+\. ", line.text)
