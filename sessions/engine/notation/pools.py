"""The totals of many dice, where icepool's own ways do not suit a server.

Its `Pool` keeps all that it has seen in caches that are global, unbounded and not safe between
threads. Its `@` recurses once for each die, and is too slow for a handful of exploding ones.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from io import BytesIO
from math import comb, prod
from typing import TypeAlias

# Each value, with the number of ways in which it comes about.
Ways: TypeAlias = Mapping[int, int]
# How many dice of each kind have yet to show their faces.
_Left: TypeAlias = tuple[int, ...]


def summed_totals(die: Ways, count: int) -> Ways:
    """Adding dice is multiplying polynomials, and so is multiplying numbers that never carry.

    So the ways become the digits of one number, in a base too large to reach, raised to a power.
    """
    lowest = min(die)
    totals = range(lowest * count, max(die) * count + 1)
    size = (sum(die.values()) ** count).bit_length() // 8 + 1
    number = b"".join(die.get(n, 0).to_bytes(size) for n in range(lowest, max(die) + 1))
    power = BytesIO((int.from_bytes(number) ** count).to_bytes(size * len(totals)))
    return {total: ways for total in totals if (ways := int.from_bytes(power.read(size)))}


def kept_totals(
    pool: Sequence[tuple[Ways, int]], *, keep: int, highest: bool, score: Callable[[int], int]
) -> Ways:
    """`pool` gives each kind of die and how many there are of it.

    Takes the faces from best to worst, asking how many dice show each. Once enough are kept, the
    others may fall in any way that is left to them.
    """
    counts = tuple(count for _, count in pool)
    spare = sum(counts) - keep
    unseen = [sum(ways.values()) for ways, _ in pool]
    faces = [(face, kind, n) for kind, (ways, _) in enumerate(pool) for face, n in ways.items()]
    finished: defaultdict[int, int] = defaultdict(int)
    unfinished: Mapping[_Left, Ways] = {counts: {0: 1}}
    for face, kind, ways in sorted(faces, reverse=highest):
        following: defaultdict[_Left, defaultdict[int, int]] = defaultdict(lambda: defaultdict(int))
        for left, totals in unfinished.items():
            needed, dice = sum(left) - spare, left[kind]
            enough = unseen[kind] ** dice
            for showing in range(min(dice + 1, needed)):
                placings = comb(dice, showing) * ways**showing
                if worse := (unseen[kind] - ways) ** (dice - showing):
                    fewer = (*left[:kind], dice - showing, *left[kind + 1 :])
                    _add(following[fewer], totals, showing * score(face), placings)
                    enough -= placings * worse
            if enough:
                others = prod(unseen[other] ** n for other, n in enumerate(left) if other != kind)
                _add(finished, totals, needed * score(face), enough * others)
        unseen[kind] -= ways
        unfinished = following
    return finished


def _add(tally: defaultdict[int, int], totals: Ways, points: int, times: int) -> None:
    for total, ways in totals.items():
        tally[total + points] += ways * times
