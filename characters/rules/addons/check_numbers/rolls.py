"""A check against one's class's number."""

from sessions.engine.dice import Dice
from sessions.engine.inputs import Number
from sessions.engine.rolls import FAILURE, SUCCESS, Verdict, any_number, roll

DIE_CHAIN = (20, 24, 30)


@roll(
    "check-number",
    any_number("number", "Check number", 15),
    Number("steps", "Steps of +1d", least=0, most=len(DIE_CHAIN) - 1, initial=1),
)
def check(dice: Dice, *, number: int, steps: int) -> Verdict:
    """A d20, or a bigger die for each step, at or over the number."""
    throw = dice.die(DIE_CHAIN[steps])
    return Verdict(SUCCESS if throw >= number else FAILURE, throw, number)
