"""The roll to reach 20, and the one that makes a character's stats."""

from sessions.engine.dice import Dice
from sessions.engine.inputs import Number
from sessions.engine.rolls import FAILURE, SUCCESS, Outcome, Tone, Verdict, roll

TARGET = 20
STATS = 6
BEST_STAT = 5
HIGHEST = [Outcome(f"highest-{stat}", Tone.PLAIN) for stat in range(BEST_STAT + 1)]


@roll(
    "target20",
    Number("stat", "Stat", least=0, most=BEST_STAT, initial=2),
    Number("skill", "Skill", least=0, most=5, initial=2),
    Number("circumstance", "Circumstance", least=0, most=8, initial=4),
)
def check(dice: Dice, *, stat: int, skill: int, circumstance: int) -> Verdict:
    """A d20 and all three, 20 or more."""
    total = dice.die(20) + stat + skill + circumstance
    return Verdict(SUCCESS if total >= TARGET else FAILURE, total, TARGET)


@roll("statline", outcomes=HIGHEST)
def statline(dice: Dice) -> Verdict:
    """In round k, each die at or under k is a stat of k - 1. The last are 5s, unrolled."""
    stats: list[int] = []
    for stat in range(BEST_STAT):
        stats += [stat] * dice.hits(STATS - len(stats), 6, at_most=stat + 1)
    stats += [BEST_STAT] * (STATS - len(stats))
    return Verdict(HIGHEST[max(stats)], max(stats), facts={"stats": stats})
