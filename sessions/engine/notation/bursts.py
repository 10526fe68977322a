"""How often exploding dice burst, followed until more is less likely than one in a million."""

from fractions import Fraction
from math import comb, exp, log

from sessions.engine.notation.tree import Term
from sessions.engine.odds import NEGLIGIBLE


def most_bursts(term: Term, dice: int) -> int:
    """How many bursts to follow among so many of the term's dice, freshly thrown."""
    if not (term.explode and dice):
        return 0
    # Floats keep this quick enough to ask before the cost is known.
    bursting = len(term.bursting_faces) / term.sides
    bursts, log_chance, left = 0, dice * log(1 - bursting), 1.0
    while left >= float(NEGLIGIBLE):
        left -= exp(log_chance)
        log_chance += log(bursting * (dice + bursts) / (bursts + 1))
        bursts += 1
    return bursts


def burst_chances(term: Term, dice: int) -> list[Fraction]:
    """The chance of no burst, of one, and so on. The last keeps the weight of all after it."""
    bursting = Fraction(len(term.bursting_faces), term.sides)
    chances = [
        comb(dice + bursts - 1, bursts) * bursting**bursts * (1 - bursting) ** dice
        for bursts in range(most_bursts(term, dice))
    ]
    return [*chances, 1 - sum(chances, Fraction())]
