"""Text as people type it."""

import re
import unicodedata

from sessions.engine.refusals import Refusal

_DASHES = str.maketrans("−–—‐‒", "-----")


def as_typed(text: str) -> str:
    """Fold the wide digits, dashes and odd spaces that phones and books produce."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_DASHES).split())


def faces_in(text: str) -> list[int]:
    """Faces with spaces, commas, semicolons or plus signs between them."""
    words = re.findall(r"[^\s,;+]+", as_typed(text))
    for word in words:
        if not re.fullmatch(r"\d{1,7}", word):
            raise Refusal(f"“{word[:20]}” is not a face. Give whole numbers, like 3 5.")
    return [int(word) for word in words]
