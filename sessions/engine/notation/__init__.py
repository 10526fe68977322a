"""Dice notation, as players type it in Roll20, Foundry and Avrae.

Text is split from its comment (`splitting`), parsed (`grammar`), read (`parsed`) into a `tree`
and checked (`checks`). What passes can be rolled (`rolling`) and never fails. Its `distribution`
is not imported here, because icepool is slow to load.
"""

from sessions.engine.dice import Dice
from sessions.engine.notation.checks import check
from sessions.engine.notation.parser import read
from sessions.engine.notation.rolling import Rolled, rolled
from sessions.engine.notation.tree import Parsed, Target
from sessions.engine.notation.unreadable import Unreadable

__all__ = ["Notation", "Rolled", "Target", "Unreadable", "parse"]

# A text may hold several slips, and each refusal mends only one.
_MOST_MENDS = 4


class Notation(Parsed, frozen=True):
    """A roll that has passed every check. Its `str` is how it was read, and parses back to it."""

    def roll(self, dice: Dice) -> Rolled:
        return rolled(self, dice)

    def aimed(self, number: int) -> "Notation":
        """The same roll, which succeeds on `number` or more."""
        if self.target:
            raise Unreadable("two_targets", f"The roll has a target already: {self.target}.")
        return _checked(Parsed(self.expression, Target(number), self.comment))


def parse(text: str) -> Notation:
    """Raises `Unreadable`, which suggests only spellings that would be accepted."""
    try:
        return _checked(read(text))
    except Unreadable as refusal:
        spellings = dict.fromkeys(filter(None, map(_mended, refusal.spellings)))
        as_comment = _mended(refusal.as_comment, mends=0)
        raise Unreadable(refusal.code, refusal.cause, *spellings, as_comment=as_comment) from None


def _checked(parsed: Parsed) -> Notation:
    check(parsed)
    return Notation(parsed.expression, parsed.target, parsed.comment)


def _mended(spelling: str, mends: int = _MOST_MENDS) -> str:
    """The spelling with any further slips mended, or nothing if it cannot be made to read."""
    try:
        check(read(spelling))
    except Unreadable as refusal:
        return _mended(refusal.spellings[0], mends - 1) if mends and refusal.spellings else ""
    return spelling
