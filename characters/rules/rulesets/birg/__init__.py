"""Fantastic journeys, powered by BIRG: three or four dice under an attribute."""

from characters.rules.chapters import Chapter, read_rules
from characters.rules.rulesets.birg import rolls

BIRG = Chapter(
    id="birg",
    name="Fantastic journeys",
    summary="BIRG: three attributes, and one die fewer when you have the skill.",
    credit="“fantastic journeys, powered by BIRG”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[rolls.task, rolls.opposed],
)
