"""Psionics: powers of the mind, for the few who have them."""

from characters.rules.addons.psionics import rolls
from characters.rules.chapters import Chapter, read_rules

PSIONICS = Chapter(
    id="psionics",
    name="Psionics",
    summary="Three slim chances to have been born psychic.",
    credit="“A Psionics Sytem Using Playing Cards for Old School D&Ds and BRPs”, by Claytonian",
    rules=read_rules(__name__),
    rolls=[rolls.psychic],
)
