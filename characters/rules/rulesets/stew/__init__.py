"""Reverse dragonball stew: a d20 between the obstacle and your total."""

from characters.rules.chapters import Chapter, read_rules
from characters.rules.rulesets.stew import rolls

STEW = Chapter(
    id="stew",
    name="Reverse dragonball stew",
    summary="Martial artists who roll under their skill and over the obstacle.",
    credit="“reverse dragonball stew”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[rolls.attempt, rolls.opposed, rolls.improve],
)
