"""Convenience: whether the handy thing happens to be there."""

from characters.rules.addons.convenience import rolls
from characters.rules.chapters import Chapter, read_rules

CONVENIENCE = Chapter(
    id="convenience",
    name="Convenience",
    summary="Is there a rock to hand? Ask your luck.",
    credit="“Convience Dice: Points of Convienience for RPG play”, by Claytonian",
    rules=read_rules(__name__),
    rolls=[rolls.luck_question],
)
