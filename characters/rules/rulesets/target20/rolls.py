"""The roll to reach 20, and the one that makes a character's stats."""

from collections.abc import Iterator

from sessions.engine.dice import Dice
from sessions.engine.inputs import Number
from sessions.engine.rolls import FAILURE, SUCCESS, Outcome, Tone, Verdict, roll

TARGET = 20
STATS = 6
BEST_STAT = BEST_SKILL = 5
EASIEST, USUAL = 8, 4
HIGHEST = [Outcome(f"highest-{stat}", Tone.PLAIN) for stat in range(BEST_STAT + 1)]


@roll(
    "target20",
    Number("stat", "Stat", least=0, most=BEST_STAT, initial=2),
    Number("skill", "Skill", least=0, most=BEST_SKILL, initial=2),
    Number("circumstance", "Circumstance", least=0, most=EASIEST, initial=USUAL),
)
def check(dice: Dice, *, stat: int, skill: int, circumstance: int) -> Verdict:
    """A d20 and all three, 20 or more."""
    total = dice.die(20) + stat + skill + circumstance
    return Verdict(SUCCESS if total >= TARGET else FAILURE, total, TARGET)


def rounds(dice: Dice) -> Iterator[tuple[int, int]]:
    """Each round's stat, and how many dice it sets aside. The last are 5s, unrolled."""
    left = STATS
    for stat in range(BEST_STAT):
        count = dice.hits(left, 6, at_most=stat + 1)
        yield stat, count
        if not (left := left - count):
            return
    yield BEST_STAT, left


@roll("statline", outcomes=HIGHEST)
def statline(dice: Dice) -> Verdict:
    """In round k, each die at or under k is a stat of k - 1."""
    stats = [stat for stat, count in rounds(dice) for _ in range(count)]
    return Verdict(HIGHEST[max(stats)], max(stats), facts={"stats": stats})
