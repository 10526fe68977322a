"""Small pieces of English that several rules need."""

from fractions import Fraction
from math import floor


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count:,} {noun}s"


def percent(chance: Fraction) -> str:
    """Rounded, but never so far that what is possible reads as impossible, or as certain."""
    if 0 < chance < Fraction(1, 100):
        return "<1%"
    if Fraction(99, 100) < chance < 1:
        return ">99%"
    return f"{floor(chance * 100 + Fraction(1, 2))}%"
