"""The save, which is also the attack, and the reaction."""

from sessions.engine.dice import Dice
from sessions.engine.inputs import Flag
from sessions.engine.rolls import FAILURE, SUCCESS, Outcome, Tone, Verdict, any_number, roll

IMPRESSED = Outcome("impressed", Tone.GOOD)
UNDECIDED = Outcome("undecided", Tone.OPEN)
SUSPICIOUS = Outcome("suspicious", Tone.BAD)


@roll(
    "gloghack-save",
    any_number("target", "Save", 7),
    Flag("regret", "A regret bears on it"),
    any_number("bonus", "Attacker's bonus", 0),
    prices={"damage": "Damage"},
)
def save(dice: Dice, *, target: int, regret: bool, bonus: int) -> Verdict:
    """2d6, or with a regret the highest two of three, at or under the save. The excess hurts."""
    total = (dice.kept(3, 6, keep=2) if regret else dice.total(2, 6)) + bonus
    damage = max(0, total - target)
    return Verdict(FAILURE if damage else SUCCESS, total, target, {"damage": damage})


@roll(
    "gloghack-reaction",
    any_number("modifier", "Modifier", 0),
    outcomes=[IMPRESSED, UNDECIDED, SUSPICIOUS],
)
def reaction(dice: Dice, *, modifier: int) -> Verdict:
    """2d6. Six or less is suspicious, and ten or more impressed."""
    total = dice.total(2, 6) + modifier
    return Verdict(SUSPICIOUS if total <= 6 else IMPRESSED if total >= 10 else UNDECIDED, total)
