"""The odds that a move is about to face, found by rehearsing the move itself."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

from sessions.engine.audience import can_see
from sessions.engine.dice import Dice, Die, Exploded
from sessions.engine.inputs import Choices
from sessions.engine.moves import Call
from sessions.engine.odds import Odds, odds
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import FAILURE, SUCCESS, Roll, Tone, Verdict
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
    name: str = ""
    is_unwelcome: bool = False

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


def stakes(call: Call, choices: Choices) -> list[Stake]:
    """The named rolls that the move makes, with the same numbers, on low dice and on high.

    They come from the lines that the player would be able to read, so they give nothing away.
    """
    low = Extreme(high=False)
    on_low_dice = list(_rehearsed(call, choices, low))
    found = list(dict.fromkeys(stake for stake, _ in on_low_dice))
    # No die can have steered the move to a roll that came first, or given it its numbers.
    if all(verdict.first_on is low for _, verdict in on_low_dice):
        return found
    on_high_dice = {stake for stake, _ in _rehearsed(call, choices, Extreme(high=True))}
    return [stake for stake in found if stake in on_high_dice]


def _rehearsed(call: Call, choices: Choices, dice: Dice) -> Iterator[tuple[Stake, Verdict]]:
    keys = (f"rehearsal {number}" for number in count())
    try:
        play = call.attempt(dice, choices, action=0, new_key=keys.__next__)
    except Refusal:
        return
    for line in play.lines:
        if line.verdict and line.verdict.roll and can_see(call.player, line.audience):
            args = tuple(line.verdict.args.items())
            yield Stake(line.verdict.roll, args, line.stake, line.is_unwelcome), line.verdict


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
