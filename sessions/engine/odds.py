"""Exact odds, found by replaying a roll for every way that its dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, inf, prod
from typing import Any, TypeVar

from msgspec.structs import replace

from sessions.engine.dice import Dice, Die, Exploded
from sessions.engine.rolls import Outcome, Roll, Tone, Verdict

T = TypeVar("T")
Ways = Sequence[tuple[T, int]]  # Each answer that dice can give, with the number of ways to get it.

NEGLIGIBLE = Fraction(1, 1_000_000)
MOST_WAYS = 3_100  # The budget of a roll that a GM wrote. Ten d6 can fall in 3,003 ways.
TOO_MANY_WAYS = "Those dice can fall in too many ways for their odds to be worked out."


@dataclass(frozen=True)
class Odds:
    """The chances of one roll with given arguments. Impossible outcomes are left out."""

    outcomes: Mapping[Outcome, Fraction]  # In the order that the roll declares.
    prices: Mapping[str, Mapping[Any, Fraction]]  # The chance of each value of each price.
    likeliest: Mapping[Outcome, Verdict]  # The most likely verdict with each outcome.
    exact: bool  # False if an exploding die was cut short.

    @property
    def are_known(self) -> bool:
        """Whether they were worked out, which they are not for a roll past its `most_ways`."""
        return bool(self.outcomes)

    def of(self, tone: Tone) -> Fraction:
        return self._by_tone[tone]

    @cached_property
    def _by_tone(self) -> dict[Tone, Fraction]:
        chances = dict.fromkeys(Tone, Fraction())
        for outcome, chance in self.outcomes.items():
            chances[outcome.tone] += chance
        return chances


@lru_cache(maxsize=4096)
def odds(roll: Roll[...], /, **args: Hashable) -> Odds:
    try:
        return _exact_odds(roll, args)
    except _OverBudget:
        return Odds({}, {}, {}, exact=False)


class _OverBudget(Exception):
    """A roll's dice can fall in more than its `most_ways`."""


def _exact_odds(roll: Roll[...], args: Mapping[str, Any]) -> Odds:
    outcomes = _Chances()
    prices = {fact: _Chances() for fact in roll.prices}
    likeliest: dict[Outcome, tuple[float, Verdict]] = {}
    exact = True
    for dice, verdict in _replays(roll, args):
        outcomes.add(verdict.outcome, dice)
        for fact, values in prices.items():
            values.add(verdict.facts[fact], dice)
        if (share := dice.ways / dice.out_of) > likeliest.get(verdict.outcome, (-1,))[0]:
            likeliest[verdict.outcome] = share, verdict
        exact = exact and dice.is_exact
    chances = outcomes.chances()
    return Odds(
        {outcome: chances[outcome] for outcome in sorted(chances, key=roll.outcomes.index)},
        {fact: values.chances() for fact, values in prices.items()},
        {outcome: verdict for outcome, (_, verdict) in likeliest.items()},
        exact,
    )


def with_outcome(verdict: Verdict, outcome: Outcome) -> Verdict:
    """Return the same throw with another outcome, and the facts that usually come with that."""
    assert verdict.roll, "A verdict comes from calling a named roll."
    like = odds(verdict.roll, **verdict.args).likeliest.get(outcome, verdict)
    facts = {**like.facts, **{each: verdict.facts[each] for each in verdict.roll.dice_facts}}
    return replace(verdict, outcome=outcome, facts=facts)


def _replays(roll: Roll[...], args: Mapping[str, Any]) -> Iterator[tuple["Branching", Verdict]]:
    paths: list[tuple[int, ...]] = [()]
    spare = roll.most_ways or inf
    while paths:
        dice = Branching(paths.pop(), spare=spare, widest=roll.most_ways or inf)
        yield dice, roll.rule(dice, **args)
        paths += dice.untaken
        # Dice that are thrown one at a time make each replay slow, so those count too.
        spare -= len(dice.untaken) + dice.asked // 4


class _Chances:
    """A sum of chances for each value, kept as whole numbers because adding fractions is slow."""

    def __init__(self) -> None:
        self._ways: defaultdict[Any, Counter[int]] = defaultdict(Counter)

    def add(self, value: Any, dice: "Branching") -> None:
        self._ways[value][dice.out_of] += dice.ways

    def chances(self) -> dict[Any, Fraction]:
        return {
            value: sum((Fraction(ways, out_of) for out_of, ways in parts.items()), Fraction())
            for value, parts in self._ways.items()
        }


class Branching(Dice):
    """Dice that give the answers numbered in `path`, and then the first answer to each call.

    They give up on passing over more than `spare` answers, or at a call with more than `widest`.
    """

    def __init__(self, path: tuple[int, ...], *, spare: float = inf, widest: float = inf) -> None:
        super().__init__()
        self._spare, self._widest = spare, widest
        self.ways = self.out_of = 1  # The chance of this path is `ways` in `out_of`.
        self.is_exact = True
        self.untaken: list[tuple[int, ...]] = []  # The paths to the answers that it passed over.
        self._path = path
        self.asked = 0  # How many calls it has answered.

    def next_die(self, number: int, sides: int) -> Die:
        return Die(number, sides, self.die(sides))

    def total(self, count: int, sides: int) -> int:
        if count * sides > self._widest:
            raise _OverBudget
        return self._answer(_totals(count, sides), sides**count)

    def pool(self, count: int, sides: int) -> list[int]:
        if comb(count + sides - 1, count) > self._widest:
            raise _OverBudget
        return list(self._answer(_pools(count, sides), sides**count))

    def banded(self, count: int, sides: int, *, width: int) -> list[int]:
        return [band * width for band in self.pool(count, sides // width)]

    def hits(self, count: int, sides: int, *, at_most: int) -> int:
        return self._answer(_hits(count, sides, max(0, min(at_most, sides))), sides**count)

    def kept(self, count: int, sides: int, *, keep: int, highest: bool = True) -> int:
        return sum(sorted(self.pool(count, sides), reverse=highest)[:keep])

    def exploding(self, count: int, sides: int) -> Exploded:
        """Branch on the number of bursts, and then on the `count` faces that did not burst."""
        self.is_exact = not count and self.is_exact
        bursts = self._answer(*_bursts(count, sides))
        return Exploded(bursts * sides + self.total(count, sides - 1), bursts)

    def _answer(self, answers: Ways[T], out_of: int) -> T:
        if self.asked == len(self._path):
            self.untaken += [(*self._path, other) for other in range(1, len(answers))]
            self._path += (0,)
        if len(self.untaken) > self._spare:
            raise _OverBudget
        answer, ways = answers[self._path[self.asked]]
        self.asked += 1
        self.ways *= ways
        self.out_of *= out_of
        return answer


@lru_cache
def _totals(count: int, sides: int) -> Ways[int]:
    ways = [1]
    for _ in range(count):
        ways = [sum(ways[max(0, n - sides + 1) : n + 1]) for n in range(len(ways) + sides - 1)]
    return list(enumerate(ways, start=count))


@lru_cache
def _pools(count: int, sides: int) -> Ways[tuple[int, ...]]:
    return [
        (pool, factorial(count) // prod(map(factorial, Counter(pool).values())))
        for pool in combinations_with_replacement(range(1, sides + 1), count)
    ]


@lru_cache
def _hits(count: int, sides: int, hitting: int) -> Ways[int]:
    missing = sides - hitting
    ways = (comb(count, n) * hitting**n * missing ** (count - n) for n in range(count + 1))
    return [(hits, many) for hits, many in enumerate(ways) if many]


@lru_cache
def _bursts(count: int, sides: int) -> tuple[Ways[int], int]:
    """Return the ways to get each number of bursts. The last stands for all greater numbers."""
    chances, left = [], Fraction(1)
    chance = Fraction(sides - 1, sides) ** count
    while left >= NEGLIGIBLE:
        chances.append(chance)
        left -= chance
        chance *= Fraction(count + len(chances) - 1, len(chances) * sides)
    out_of = sides ** (count + len(chances))
    return [(n, int(each * out_of)) for n, each in enumerate([*chances, left]) if each], out_of
