"""Dismemberment: a table for hits taken at 0 HP."""

from characters.rules.addons.dismemberment import rolls
from characters.rules.chapters import Chapter, read_rules

DISMEMBERMENT = Chapter(
    id="dismemberment",
    name="Dismemberment",
    summary="What each further hit does to someone with no HP left.",
    credit="“For it is Dark and We May Die”, by Claytonian",
    rules=read_rules(__name__),
    rolls=[rolls.dismember],
)
