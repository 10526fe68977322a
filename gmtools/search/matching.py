"""Matching what was typed against names and texts, whatever its case, accents or word order."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import lru_cache
from typing import Self

from sessions.engine.text import for_search

LONGEST_QUERY = 100
_MOST_WORDS = 8
_SHORTEST_INSIDE = 3  # A shorter query would be inside almost every name, and in every text.
# Signs and emoji count as words, since a name may have nothing else.
_WORD = re.compile(r"\w+|[^\w\x00-\x7f\u00a0-\u00bf\u2000-\u206f]")


class Fit(IntEnum):
    """How well a query fits. The best comes first."""

    WHOLE_NAME = auto()
    START_OF_NAME = auto()
    WORDS_OF_NAME = auto()
    INSIDE_NAME = auto()
    NAME_AND_NOTE = auto()  # Some words are in the name, and the rest in the note.
    NOTE = auto()
    TEXT = auto()


def _words_in(text: str) -> list[str]:
    plain = text.lower() if text.isascii() else for_search(text)
    return _WORD.findall(plain.replace("'", ""))


def _spaced(words: Iterable[str]) -> str:
    return "".join(f" {word}" for word in words)


@lru_cache(maxsize=8192)
def _vocabulary(text: str) -> str:
    return _spaced(dict.fromkeys(_words_in(text)))


@dataclass(frozen=True)
class Words:
    """The words by which something is found. Each has a space before it."""

    name: str
    note: str
    text: str

    @classmethod
    def of(cls, name: str, note: str = "", text: str = "") -> Self:
        return cls(_spaced(_words_in(name)), _vocabulary(note), _vocabulary(text))


class Query:
    """What was typed. It is only ever compared as text, and never read as a pattern."""

    def __init__(self, typed: str) -> None:
        words = _words_in(typed[:LONGEST_QUERY])[:_MOST_WORDS]
        self._whole = _spaced(words)
        # "Goblins" finds "Goblin".
        self._stems = [word.removesuffix("s") if len(word) > 3 else word for word in words]
        self._starts = [f" {stem}" for stem in self._stems]
        self._looks_inside = len(self._whole.strip()) >= _SHORTEST_INSIDE or not typed.isascii()

    def __bool__(self) -> bool:
        return bool(self._stems)

    def fit(self, words: Words) -> Fit | None:
        """Return how well the query fits, or None unless each of its words is there."""
        if not self:
            return None
        if words.name.startswith(self._whole):
            return Fit.WHOLE_NAME if words.name == self._whole else Fit.START_OF_NAME
        if not (rest := [each for each in self._starts if each not in words.name]):
            return Fit.WORDS_OF_NAME
        if self._looks_inside and all(stem in words.name for stem in self._stems):
            return Fit.INSIDE_NAME
        if all(each in words.note for each in rest):
            return Fit.NOTE if rest == self._starts else Fit.NAME_AND_NOTE
        if self._looks_inside and all(each in words.note or each in words.text for each in rest):
            return Fit.TEXT
        return None
