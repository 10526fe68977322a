"""3eish: a light game in the manner of third edition."""

from characters.rules.chapters import Chapter, read_rules
from characters.rules.roles import check

THREEISH = Chapter(
    id="3eish",
    name="3eish",
    summary="Third edition, pared down: a d20 and a modifier against a DC.",
    credit="“stop me if you've heard this before”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[check],
)
