"""3eish's one kind of check."""

from sessions.engine.dice import Dice
from sessions.engine.rolls import FAILURE, SUCCESS, Verdict, any_number, roll


@roll("d20", any_number("modifier", "Modifier", 2), any_number("dc", "DC", 11))
def check(dice: Dice, *, modifier: int, dc: int) -> Verdict:
    """A d20 and the modifier, at least the DC."""
    total = dice.die(20) + modifier
    return Verdict(SUCCESS if total >= dc else FAILURE, total, dc, {"margin": total - dc})
