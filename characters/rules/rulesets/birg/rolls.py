"""A difficult task, alone or against someone."""

from characters.rules.shared.contests import CONTEST, contest
from sessions.engine.dice import Dice
from sessions.engine.inputs import Flag
from sessions.engine.rolls import FAILURE, SUCCESS, Verdict, any_number, roll

ALWAYS_SUCCEEDS = 4


@roll("birg", any_number("attribute", "Attribute", 12), Flag("skilled", "Skilled", initial=True))
def task(dice: Dice, *, attribute: int, skilled: bool) -> Verdict:
    """4d6, or 3d6 with the skill, at or under the attribute. Four or less always succeeds."""
    throw, target = dice.total(3 if skilled else 4, 6), max(attribute, ALWAYS_SUCCEEDS)
    return Verdict(SUCCESS if throw <= target else FAILURE, throw, target)


@roll(
    "birg-opposed",
    any_number("first", "First attribute", 12),
    Flag("first_skilled", "First is skilled", initial=True),
    any_number("second", "Second attribute", 10),
    Flag("second_skilled", "Second is skilled", initial=True),
    outcomes=CONTEST,
)
def opposed(
    dice: Dice, *, first: int, first_skilled: bool, second: int, second_skilled: bool
) -> Verdict:
    """Both sides try the task."""
    # The bare rule, so that the contest is judged as one roll and not as three.
    return contest(
        task.rule(dice, attribute=first, skilled=first_skilled),
        task.rule(dice, attribute=second, skilled=second_skilled),
    )
