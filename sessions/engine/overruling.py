"""The dice on which a move is made again, when the GM overrules one of its rolls."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from sessions.engine.bodies import Told
from sessions.engine.dice import Dice, Die, Source
from sessions.engine.odds import odds
from sessions.engine.readings import Reading
from sessions.engine.rolls import Outcome, Roll, Tone, Verdict


@dataclass(frozen=True)
class Ruling:
    """Another outcome for the `line` that holds an entry's `nth` named roll, counted from 0."""

    nth: int
    line: Told
    roll: Roll[...]
    outcome: Outcome

    @property
    def id(self) -> str:
        return f"{self.nth}.{self.outcome.id}"


def rulings(reading: Reading, rolls: Mapping[str, Roll[Any]]) -> Iterator[Ruling]:
    """Every way to overrule the entry. A plain outcome decides nothing, so it is not offered."""
    named = [(line, line.roll) for line in reading.lines if line.roll]
    for nth, (line, rolled) in enumerate(named):
        for outcome in rolls[rolled.id].outcomes:
            if outcome.id != rolled.outcome and outcome.tone is not Tone.PLAIN:
                yield Ruling(nth, line, rolls[rolled.id], outcome)


class Overruled(Dice):
    """Each kind of die shows the faces that it showed before, and after those `fresh` ones."""

    def __init__(self, earlier: Reading, ruling: Ruling, fresh: Dice) -> None:
        super().__init__()
        self.has_ruled = False
        self._ruling, self._fresh, self._judged = ruling, fresh, 0
        self._faces: defaultdict[int, deque[int]] = defaultdict(deque)
        for die in earlier.dice:
            self._faces[die.sides].append(die.face)

    def _next(self, number: int, sides: int) -> Die | None:
        if faces := self._faces[sides]:
            return Die(number, sides, faces.popleft(), source=Source.CARRIED)
        return self._fresh._next(number, sides)

    def judge(self, verdict: Verdict) -> Verdict:
        ruling, nth = self._ruling, self._judged
        self._judged += 1
        if nth != ruling.nth or verdict.roll is not ruling.roll:
            return verdict
        self.has_ruled = True
        # The facts must suit the outcome: a tale that is ruled pending needs a point.
        like = odds(ruling.roll, **verdict.args).likeliest.get(ruling.outcome, verdict)
        return replace(verdict, outcome=ruling.outcome, facts=like.facts, is_overruled=True)
