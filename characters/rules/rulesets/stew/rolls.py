"""Attempts, contests and getting better."""

from characters.rules.shared.contests import CONTEST, contest
from sessions.engine.dice import Dice
from sessions.engine.inputs import Number
from sessions.engine.rolls import FAILURE, SUCCESS, Verdict, any_number, roll

MOST_RANKS = 10


@roll("stew", any_number("total", "Stat and ranks", 9), any_number("obstacle", "Obstacle", 3))
def attempt(dice: Dice, *, total: int, obstacle: int) -> Verdict:
    """A d20 over the obstacle, and at or under the total."""
    throw = dice.die(20)
    return Verdict(SUCCESS if obstacle < throw <= total else FAILURE, throw, total)


@roll(
    "stew-opposed",
    any_number("first", "First side's total", 13),
    any_number("second", "Second side's total", 9),
    outcomes=CONTEST,
)
def opposed(dice: Dice, *, first: int, second: int) -> Verdict:
    """Both sides make an attempt, with no obstacle but each other."""
    # The bare rule, so that the contest is judged as one roll and not as three.
    return contest(
        attempt.rule(dice, total=first, obstacle=0),
        attempt.rule(dice, total=second, obstacle=0),
    )


@roll("stew-improve", Number("ranks", "Ranks", least=0, most=MOST_RANKS, initial=4))
def improve(dice: Dice, *, ranks: int) -> Verdict:
    """2d6 over the ranks gains another, up to ten."""
    throw = dice.total(2, 6)
    return Verdict(SUCCESS if throw > ranks and ranks < MOST_RANKS else FAILURE, throw, ranks)
