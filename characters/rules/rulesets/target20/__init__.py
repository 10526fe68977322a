"""Target 20 Modern: stat, skill and circumstance on a d20."""

from characters.rules.chapters import Chapter, read_rules
from characters.rules.rulesets.target20 import rolls

TARGET_20 = Chapter(
    id="target20",
    name="Target 20 Modern",
    summary="A modern game in which every roll tries to reach 20.",
    credit="“‘target 20’ modern”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[rolls.check, rolls.statline],
)
