"""Talent, time and tools: one 2d6 roll for everything."""

from characters.rules.chapters import Chapter, read_rules
from characters.rules.rulesets.talent import rolls

TALENT = Chapter(
    id="talent",
    name="Talent, time and tools",
    summary="Two dice, and a target that rises with each thing that you lack.",
    credit="“talent, time and tools”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[rolls.attempt],
)
