"""The question that luck answers."""

from sessions.engine.dice import Dice
from sessions.engine.rolls import Outcome, Tone, Verdict, any_number, roll

YES = Outcome("yes", Tone.GOOD)
YES_BUT = Outcome("yes-but", Tone.OPEN)
NO = Outcome("no", Tone.BAD)


@roll("luck", any_number("luck", "Luck", 12), outcomes=[YES, YES_BUT, NO])
def luck_question(dice: Dice, *, luck: int) -> Verdict:
    """A d20 under the Luck is a yes. Exactly on it, there is a catch."""
    throw = dice.die(20)
    return Verdict(YES if throw < luck else YES_BUT if throw == luck else NO, throw, luck)
