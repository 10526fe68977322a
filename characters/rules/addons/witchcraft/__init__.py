"""Witchcraft: will, words and ways, and what they cost."""

from characters.rules.addons.witchcraft import rolls
from characters.rules.chapters import Chapter, read_rules

WITCHCRAFT = Chapter(
    id="witchcraft",
    name="Witchcraft",
    summary="Magic for the desperate. More dice work more often, and cost more.",
    credit="“witchcraft”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[rolls.witching],
)
