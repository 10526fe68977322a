"""The odds that a move is about to face, found by rehearsing the move itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

from sessions.engine.audience import can_see
from sessions.engine.dice import Dice, Die, Exploded
from sessions.engine.inputs import Choices
from sessions.engine.odds import Odds, ending_in, odds
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import FAILURE, SUCCESS, Outcome, Roll, Tone, Verdict
from sessions.engine.running.bound import BoundMove
from sessions.engine.text.wording import percent

# A rule that rerolls until it likes the face would be rehearsed for ever.
_MOST_DICE = 200


class Prospect(NamedTuple):
    label: str
    chance: Fraction
    tone: Tone


@dataclass(frozen=True)
class Stake:
    """A roll that is about to be made. `name` is what its success means, if it is more.

    If it may be thrown again, `overall` holds the chance of each outcome once all is thrown.
    """

    roll: Roll[...]
    args: tuple[tuple[str, Any], ...]
    name: str = ""
    is_unwelcome: bool = False
    overall: tuple[tuple[Outcome, Fraction], ...] = ()

    @property
    def odds(self) -> Odds:
        once = odds(self.roll, **dict(self.args))
        return replace(once, outcomes=dict(self.overall), prices={}) if self.overall else once

    @property
    def prospects(self) -> list[Prospect]:
        """Its outcomes, but for a plain failure, and then the chance of paying each price."""
        chances = self.odds.outcomes
        outcomes = [
            Prospect(
                self.name if self.name and outcome == SUCCESS else outcome.label,
                chances.get(outcome, Fraction()),
                outcome.tone.opposite if self.is_unwelcome else outcome.tone,
            )
            for outcome in self.roll.outcomes
            if outcome != FAILURE
        ]
        prices = [
            Prospect(self.roll.prices[fact], _of_any(values), Tone.BAD)
            for fact, values in self.odds.prices.items()
        ]
        # With two outcomes, a price that is paid on one of them would say the same thing twice.
        told = chances.values() if len(self.roll.outcomes) == 2 else ()
        return outcomes + [each for each in prices if each.chance not in told]


@lru_cache(maxsize=4096)
def brief(stake: Stake, *, on: str) -> str:
    """For a button: "madness 5%", or just "55%" if the words `on` it say what of."""
    label, chance, _ = stake.prospects[0]
    if stake.roll.outcomes[0] != SUCCESS and SUCCESS in stake.roll.outcomes:
        # It has a better kind of success, and either will do.
        label, chance = stake.name or SUCCESS.label, stake.odds.of(Tone.GOOD)
    is_plain = label == SUCCESS.label or label.lower().removeprefix("to ") in on.lower()
    return percent(chance) if is_plain else f"{label.lower()} {percent(chance)}"


def stakes(bound: BoundMove, choices: Choices) -> list[Stake]:
    """The named rolls that the move makes, with the same numbers, on low dice and on high.

    They come from the lines that the player would be able to read, so they give nothing away.
    """
    low = Extreme(high=False)
    rolls = _rehearsed(bound, choices, low)
    if not all(each.is_seen for each in rolls):
        return _whatever_is_hidden(bound, choices)
    found = list(dict.fromkeys(each.stake for each in rolls))
    # No die can have steered the move to a roll that came first, or given it its numbers.
    if all(each.verdict.first_on is low for each in rolls):
        return found
    try:
        on_high_dice = _rehearsed(bound, choices, _Retracing([each.stake for each in rolls]))
    except _Retraced:
        return found
    return _in_both(rolls, on_high_dice)


class _Rehearsed(NamedTuple):
    stake: Stake
    verdict: Verdict
    is_seen: bool


def _rehearsed(bound: BoundMove, choices: Choices, dice: Dice) -> list[_Rehearsed]:
    keys = (f"rehearsal {number}" for number in count())
    try:
        play = bound.attempt(dice, choices, action=0, new_key=keys.__next__)
    except Refusal:
        return []
    return [
        _Rehearsed(
            Stake(
                roll, tuple(verdict.args.items()), line.stake, line.is_unwelcome, verdict.overall
            ),
            verdict,
            can_see(bound.player, line.audience),
        )
        for line in play.lines
        if (verdict := line.verdict) and (roll := verdict.roll) and not verdict.is_rethrow
    ]


def _in_both(first: Sequence[_Rehearsed], second: Sequence[_Rehearsed]) -> list[Stake]:
    again = {replace(each.stake, overall=()) for each in second if each.is_seen}
    seen = dict.fromkeys(each.stake for each in first if each.is_seen)
    return [stake for stake in seen if replace(stake, overall=()) in again]


def _whatever_is_hidden(bound: BoundMove, choices: Choices) -> list[Stake]:
    """A roll that showed only once a hidden one could not fail would give its number away."""
    failing, passing = (_rehearsed(bound, choices, _Forced(high)) for high in (False, True))
    return _in_both(failing, passing)


def _of_any(values: Mapping[Any, Fraction]) -> Fraction:
    return sum((chance for value, chance in values.items() if value), Fraction())


class Extreme(Dice):
    """For rehearsals: every die shows its lowest face, or its highest."""

    def __init__(self, high: bool, *, most: float = _MOST_DICE) -> None:
        super().__init__()
        self._high, self._most = high, most

    def next_die(self, number: int, sides: int) -> Die | None:
        return Die(number, sides, sides if self._high else 1) if number < self._most else None

    def exploding(self, count: int, sides: int) -> Exploded:
        """On high dice, each bursts once."""
        bursts = count if self._high else 0
        return Exploded(self.total(bursts, sides) + self.total(count, sides - 1), bursts)


class _Forced(Extreme):
    """Whatever its numbers, a roll has the first of its outcomes, or on low dice the last."""

    def judge(self, verdict: Verdict) -> Verdict:
        assert verdict.roll, "A verdict comes from calling a named roll."
        return ending_in(verdict, verdict.roll.outcomes[0 if self._high else -1])


class _Retraced(Exception):
    """A second rehearsal has made all the rolls of the first, so it has no more to show."""


class _Retracing(Extreme):
    """High dice, which end their rehearsal as soon as it has made just the `expected` rolls."""

    needs_odds = False

    def __init__(self, expected: Sequence[Stake]) -> None:
        super().__init__(high=True)
        self._expected = [(stake.roll, dict(stake.args)) for stake in expected]
        self._made: list[tuple[Roll[...] | None, Mapping[str, Any]]] = []

    def judge(self, verdict: Verdict) -> Verdict:
        self._made.append((verdict.roll, verdict.args))
        if self._made == self._expected:
            raise _Retraced
        return verdict
