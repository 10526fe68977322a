"""An attempt, made harder by whatever is missing."""

from sessions.engine.dice import Dice
from sessions.engine.inputs import Number
from sessions.engine.rolls import FAILURE, SUCCESS, Outcome, Tone, Verdict, any_number, roll

CLEAN = Outcome("clean", Tone.GOOD)
CLEAN_FROM = 10


@roll(
    "talent",
    Number("missing", "Missing", least=0, most=3, initial=1, hint="Of talent, time and tools."),
    any_number("bonus", "Bonus", 0),
    outcomes=[CLEAN, SUCCESS, FAILURE],
)
def attempt(dice: Dice, *, missing: int, bonus: int) -> Verdict:
    """2d6 and the bonus, at least 5 and what is missing. Ten or more is clean."""
    total, target = dice.total(2, 6) + bonus, 5 + missing
    if total >= CLEAN_FROM:
        return Verdict(CLEAN, total, target)
    return Verdict(SUCCESS if total >= target else FAILURE, total, target)
