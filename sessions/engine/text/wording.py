"""Small pieces of English that several rules need."""

from fractions import Fraction
from math import floor


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count:,} {noun}s"


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if number % 100 in (11, 12, 13) else ending}"


def numeral(number: int) -> str:
    """Write a number with a real minus sign, where Python would write a hyphen."""
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def budgeted(spent: int, budget: int, of: str) -> str:
    rest = f"{budget - spent:,} left" if spent <= budget else f"{spent - budget:,} too many"
    return f"{spent:,} of {budget:,} {of} spent: {rest}"


def percent(chance: Fraction) -> str:
    """Write a chance as a percentage, never rounded so far as to look impossible or certain."""
    if 0 < chance < Fraction(1, 100):
        return "<1%"
    if Fraction(99, 100) < chance < 1:
        return ">99%"
    return f"{floor(chance * 100 + Fraction(1, 2))}%"
