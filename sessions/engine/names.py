"""When two names are one name."""

import unicodedata


def same_name(first: str, second: str) -> bool:
    """Case, spacing and punctuation make no difference."""
    return _essence(first) == _essence(second)


def _essence(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold()
    kept = "".join(each for each in folded if unicodedata.category(each)[0] not in "PZC")
    return kept or folded
