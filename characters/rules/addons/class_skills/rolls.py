"""The chance of doing what a class does."""

from sessions.engine.dice import Dice
from sessions.engine.inputs import Flag, Number
from sessions.engine.rolls import FAILURE, SUCCESS, Verdict, roll

BEST_CHANCE = 5


def chances(level: int, *, own: bool) -> int:
    """Two at one's own trade and another every two levels, up to five. Otherwise one."""
    return min(BEST_CHANCE, 2 + (level - 1) // 2) if own else 1


@roll(
    "class-skill",
    Number("level", "Level", least=1, most=99, initial=3),
    Flag("own", "Own class's skill", initial=True),
    Number("die", "Die", least=2, most=100, initial=6, hint="6, or the sides of a damage die."),
)
def class_skill(dice: Dice, *, level: int, own: bool, die: int) -> Verdict:
    """The die, at or under the chances."""
    throw, chance = dice.die(die), chances(level, own=own)
    return Verdict(SUCCESS if throw <= chance else FAILURE, throw, chance, {"chance": chance})
