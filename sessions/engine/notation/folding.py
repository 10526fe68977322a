"""A plain copy of a text for patterns to match, in which every character keeps its place.

Labels, comments and suggestions are then cut from the text itself, just as they were typed.
"""

import re
import unicodedata

from sessions.engine.text.typed import as_typed

_SIGNS = str.maketrans("×✕✖·⋅∗÷∕", "******//")
_LABEL = re.compile(r"(?<!\[)\[([^\[\]]+)\]")


def folded(text: str) -> str:
    """In lower case, with ASCII digits and signs, and with the words of labels blanked out."""
    plain = "".join(map(_plain, text)).translate(_SIGNS)
    return _LABEL.sub(lambda label: f"[{'_' * len(label[1])}]", plain)


def _plain(character: str) -> str:
    # Folding a raised or circled digit would turn d6² into d62.
    if unicodedata.category(character) == "No":
        return character
    plain = as_typed(character).lower()
    return plain if len(plain) == 1 else character
