"""When two names are one name."""

import unicodedata

from sessions.engine.typed import normalised

_STRAIGHTENED = str.maketrans("‘’“”−–—", "''\"\"---")


def same_name(first: str, second: str) -> bool:
    """Case, spacing and punctuation make no difference."""
    return _essence(first) == _essence(second)


def _essence(name: str) -> str:
    folded = normalised("NFKC", name).casefold()
    kept = "".join(each for each in folded if unicodedata.category(each)[0] not in "PZC")
    return kept or folded


def folded(text: str) -> str:
    """Text as a search compares it: without case, accents or curled quotes."""
    letters = normalised("NFKD", text).casefold().translate(_STRAIGHTENED)
    return "".join(each for each in letters if not unicodedata.combining(each))
