"""If our lives be short: three saves, which are also how attacks land."""

from characters.rules.chapters import Chapter, read_rules
from characters.rules.rulesets.gloghack import rolls

GLOGHACK = Chapter(
    id="gloghack",
    name="If our lives be short",
    summary="The gloghack: run, hide or trick, and hope that no regret catches up.",
    credit="“if our lives be short - the gloghack”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[rolls.save],
)
