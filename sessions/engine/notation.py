"""What the dice box reads: NdM+K."""

import re
from dataclasses import dataclass

from sessions.engine.refusals import Refusal
from sessions.engine.typed import as_typed

MOST_DICE = 1000
MOST_SIDES = 1_000_000
MOST_BONUS = 1_000_000

_NOTATION = re.compile(r"(\d*) ?d ?(\d+)(?: ?([+-]) ?(\d+))?")


@dataclass(frozen=True)
class Notation:
    count: int
    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")


def parse(text: str) -> Notation:
    match = _NOTATION.fullmatch(as_typed(text).lower())
    if not match:
        raise Refusal(f"“{text}” is not dice. Write it like d20, 2d6 or 3d8+2.")
    count, sides, sign, bonus = match.groups()
    notation = Notation(int(count or 1), int(sides), int(sign + bonus) if bonus else 0)
    if not 1 <= notation.count <= MOST_DICE:
        raise Refusal(f"Roll from 1 to {MOST_DICE:,} dice, not {notation.count:,}.")
    if not 1 <= notation.sides <= MOST_SIDES:
        raise Refusal(f"A die has from 1 to {MOST_SIDES:,} sides, not {notation.sides:,}.")
    if abs(notation.bonus) > MOST_BONUS:
        raise Refusal(f"Add or take away at most {MOST_BONUS:,}.")
    return notation
