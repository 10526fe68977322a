"""How each player's dice ran, against what they could expect."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from sessions.engine.dice import Source
from sessions.engine.log.bodies import LoggedLine
from sessions.engine.log.content import EntryContent
from sessions.engine.rolls import Tone
from sessions.engine.table_moves import roll_dice


@dataclass
class Totals:
    """What some rolls came to, beside the most that they could have and their average."""

    rolls: int = 0
    most: int = 0
    actual: int = 0
    expected: Fraction = Fraction()

    def add(self, most: int, actual: int, expected: Fraction) -> None:
        self.rolls += 1
        self.most += most
        self.actual += actual
        self.expected += expected


@dataclass
class Luck:
    tests: Totals = field(default_factory=Totals)  # Counts the rolls that went well.
    faces: Totals = field(default_factory=Totals)  # Adds up the free rolls that had no target.


def luck_of(rolls: Iterable[tuple[str, EntryContent]]) -> dict[str, Luck]:
    """Return each roller's luck. Rolls that were overruled or undone count as they fell."""
    luck: defaultdict[str, Luck] = defaultdict(Luck)
    for roller, content in rolls:
        for line in filter(_was_thrown, content.lines):
            if line.chance is not None:
                luck[roller].tests.add(1, line.tone is Tone.GOOD, Fraction(line.chance))
            elif content.move == roll_dice.id:
                for die in line.dice:
                    luck[roller].faces.add(die.sides, die.face, Fraction(die.sides + 1, 2))
    return dict(luck)


def _was_thrown(line: LoggedLine) -> bool:
    return bool(line.dice) and all(die.source is not Source.CARRIED for die in line.dice)
