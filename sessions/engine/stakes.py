"""The odds that a move is about to face, found by rehearsing the move itself."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from typing import Any, NamedTuple

from sessions.engine.audience import can_see
from sessions.engine.dice import Dice, Die, Exploded
from sessions.engine.inputs import Choices
from sessions.engine.moves import Call
from sessions.engine.odds import Odds, odds
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import FAILURE, SUCCESS, Roll, Tone
from sessions.engine.wording import percent

# A rule that rerolls until it likes the face would be rehearsed for ever.
_MOST_DICE = 200


class Prospect(NamedTuple):
    label: str
    chance: Fraction
    tone: Tone


@dataclass(frozen=True)
class Stake:
    """A roll that is about to be made. `name` is what its success means, if it is more."""

    roll: Roll[...]
    args: tuple[tuple[str, Any], ...]
    name: str
    is_unwelcome: bool

    @property
    def odds(self) -> Odds:
        return odds(self.roll, **dict(self.args))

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
        # A price that is paid on just one outcome would say the same thing twice.
        return outcomes + [each for each in prices if each.chance not in chances.values()]

    def brief(self, *, on: str) -> str:
        """For a button: "madness 5%", or just "55%" if the words `on` it say what of."""
        label, chance, _ = self.prospects[0]
        is_plain = label == SUCCESS.label or label.lower().removeprefix("to ") in on.lower()
        return percent(chance) if is_plain else f"{label.lower()} {percent(chance)}"


def stakes(call: Call, choices: Choices) -> list[Stake]:
    """The named rolls that the move makes, with the same numbers, on low dice and on high.

    They come from the lines that the player would be able to read, so they give nothing away.
    """
    on_low_dice = dict.fromkeys(_rehearsed(call, choices, high=False))
    on_high_dice = set(_rehearsed(call, choices, high=True)) if on_low_dice else set()
    return [stake for stake in on_low_dice if stake in on_high_dice]


def _rehearsed(call: Call, choices: Choices, *, high: bool) -> Iterator[Stake]:
    keys = (f"rehearsal {number}" for number in count())
    try:
        play = call.resolve(_Extreme(high), choices, action=0, new_key=keys.__next__)
    except Refusal:
        return
    for line in play.lines:
        if line.verdict and line.verdict.roll and can_see(call.player, line.audience):
            args = tuple(line.verdict.args.items())
            yield Stake(line.verdict.roll, args, line.stake, line.is_unwelcome)


def _of_any(values: Mapping[Any, Fraction]) -> Fraction:
    return sum((chance for value, chance in values.items() if value), Fraction())


class _Extreme(Dice):
    def __init__(self, high: bool) -> None:
        super().__init__()
        self._high = high

    def next_die(self, number: int, sides: int) -> Die | None:
        return Die(number, sides, sides if self._high else 1) if number < _MOST_DICE else None

    def exploding(self, count: int, sides: int) -> Exploded:
        """On high dice, each bursts once."""
        bursts = count if self._high else 0
        return Exploded(self.total(bursts, sides) + self.total(count, sides - 1), bursts)
