"""Cleaning and comparing text that people type."""

import re
import unicodedata
from typing import Literal

from sessions.engine.refusals import Refusal

_DASHES = str.maketrans("−–—‐‒", "-----")
_STRAIGHTENED = str.maketrans("‘’“”−–—", "''\"\"---")
# Every combining mark matches: to `re`, only the two half-width Japanese ones are letters.
_PILE_OF_MARKS = re.compile(r"((?:[^\w\x00-\x7f]|[\uff9e\uff9f]){32})")
_LONGEST_FACES = 20_000


def normalised(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """Normalise Unicode in linear time.

    Python sorts a run of combining marks in quadratic time, so a run longer than any language
    uses is normalised in pieces.
    """
    return "".join(unicodedata.normalize(form, piece) for piece in _PILE_OF_MARKS.split(text))


def as_typed(text: str) -> str:
    """Replace the wide digits, dashes and odd spaces of phones and books with plain ones."""
    return " ".join(normalised("NFKC", text).translate(_DASHES).split())


def faces_in(text: str) -> list[int]:
    """Read the faces of dice, with spaces, commas, semicolons or plus signs between them."""
    if len(text) > _LONGEST_FACES:
        raise Refusal(f"The faces take at most {_LONGEST_FACES:,} characters.")
    words = re.findall(r"[^\s,;+]+", as_typed(text))
    for word in words:
        if not re.fullmatch(r"\d{1,7}", word):
            raise Refusal(f"“{word[:20]}” is not a face. Give whole numbers, like 3 5.")
    return [int(word) for word in words]


def same_name(first: str, second: str) -> bool:
    """Return whether two names match, ignoring case, spacing and punctuation."""
    return _comparable(first) == _comparable(second)


def _comparable(name: str) -> str:
    folded = normalised("NFKC", name).casefold()
    kept = "".join(each for each in folded if unicodedata.category(each)[0] not in "PZC")
    return kept or folded


def folded(text: str) -> str:
    """Return the text as a search compares it: without case, accents or curled quotes."""
    letters = normalised("NFKD", text).casefold().translate(_STRAIGHTENED)
    return "".join(each for each in letters if not unicodedata.combining(each))
