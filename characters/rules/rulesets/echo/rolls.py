"""The game's one roll, and what each face means once it is assigned."""

from enum import IntEnum

from sessions.engine.dice import Dice
from sessions.engine.inputs import Number
from sessions.engine.rolls import Outcome, Tone, Verdict, roll

MOST_GOALS = 4
MOST_DANGERS = 5
MOST_EDGES = 5

CLEAN = Outcome("clean", Tone.GOOD)
HARD_CHOICE = Outcome("hard-choice", Tone.OPEN)
MIXED_AT_BEST = Outcome("mixed-at-best", Tone.OPEN)
DISASTER = Outcome("disaster", Tone.BAD)


class Band(IntEnum):
    LOW = 0
    MIXED = 1
    HIGH = 2

    @classmethod
    def of(cls, face: int) -> "Band":
        return cls((face - 1) // 2)

    @property
    def tone(self) -> Tone:
        return (Tone.BAD, Tone.OPEN, Tone.GOOD)[self]

    @property
    def for_a_goal(self) -> str:
        return ("failed", "mixed, and the chance remains", "achieved")[self]

    @property
    def for_a_danger(self) -> str:
        return ("comes true", "mixed, and the danger remains", "avoided")[self]


@roll(
    "echo",
    Number("goals", "Goals", least=1, most=MOST_GOALS, initial=1),
    Number("dangers", "Dangers", least=1, most=MOST_DANGERS, initial=1),
    Number("edges", "Edges", least=0, most=MOST_EDGES, initial=1),
    outcomes=(CLEAN, HARD_CHOICE, MIXED_AT_BEST, DISASTER),
    prices={"lows": "Stuck with a 1 or 2"},
)
def echo(dice: Dice, *, goals: int, dangers: int, edges: int) -> Verdict:
    """A d6 for each. The outcome is the best that can be made of them."""
    faces = dice.banded(goals + dangers + edges, 6, width=2)[::-1]
    kept = [Band.of(face) for face in faces[: goals + dangers]]
    outcome = CLEAN if kept[-1] is Band.HIGH else (DISASTER, MIXED_AT_BEST, HARD_CHOICE)[kept[0]]
    return Verdict(outcome, faces[0], facts={"faces": faces, "lows": kept.count(Band.LOW)})
