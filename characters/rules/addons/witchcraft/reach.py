"""How far a witching gets: all the way, or only one of at once and in full."""

from enum import StrEnum

from characters.rules.conditions import give_condition
from characters.rules.rows import Condition
from characters.rules.scene import Play
from characters.rules.sheet import Sheet

ROUNDS, MINUTES = 3, 10


class Reach(StrEnum):
    WHOLE = "whole"
    AT_ONCE = "at-once"
    IN_FULL = "in-full"


def for_a_while(play: Play, sheet: Sheet, condition: Condition) -> None:
    """As long as a hasty witching lasts, and as long as a slow one takes."""
    if sheet.is_fighting:
        give_condition(play, sheet.key, condition, rounds=ROUNDS)
    else:
        give_condition(play, sheet.key, condition, minutes=MINUTES)
