"""The chance of each total of a typed roll.

Only icepool's `Die` arithmetic is used, on dice made afresh, because it caches nothing outside
those dice. So threads share no state, and a finished sum leaves nothing behind.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb, lcm
from types import MappingProxyType

from icepool import Die  # type: ignore[import-untyped]

from sessions.engine.notation import Notation, tree
from sessions.engine.notation.bursts import burst_chances, most_bursts
from sessions.engine.notation.cost import is_affordable
from sessions.engine.notation.pools import kept_totals, summed_totals
from sessions.engine.notation.tree import Keep, Node, Target, Term
from sessions.engine.refusals import Refusal


class TooLarge(Refusal):
    """The roll is allowed, but its odds would take too long to work out."""


@dataclass(frozen=True)
class Distribution:
    """`chances` runs from the lowest total. It is not `exact` if a die stopped exploding.

    `success` is the chance of meeting the target, if there is one.
    """

    chances: Mapping[int, Fraction]
    exact: bool
    mean: Fraction
    success: Fraction | None


def distribution(notation: Notation) -> Distribution:
    return _distribution(notation.expression, notation.target)


@lru_cache(maxsize=32)
def _distribution(expression: Node, target: Target | None) -> Distribution:
    if not is_affordable(expression):
        raise TooLarge("This roll is too large to work out its odds. You can still roll it.")
    die = _totals(expression)
    out_of = die.denominator()
    meeting = sum(ways for total, ways in die.items() if target and target.is_met(total))
    return Distribution(
        MappingProxyType({total: Fraction(ways, out_of) for total, ways in die.items()}),
        exact=not any(term.explode for term in tree.terms(expression)),
        mean=Fraction(sum(total * ways for total, ways in die.items()), out_of),
        success=Fraction(meeting, out_of) if target else None,
    )


def _totals(node: Node) -> Die[int]:
    match node:
        case int():
            return Die([node])
        case Term():
            return _subtotals(node)
        case tree.Brackets(inner) | tree.Labelled(inner):
            return _totals(inner)
        case tree.Negated(inner):
            return -_totals(inner)
        case tree.Chain(first, steps):
            die = _totals(first)
            for operator, operand in steps:
                die = die.binary_operator(_totals(operand), operator.apply)
            return die


def _subtotals(term: Term) -> Die[int]:
    if term.keep and term.explode and not term.compounds:
        return _kept_from_a_growing_pool(term, term.keep)
    if term.compounds:
        die = _with_bursts(term, score=int)
    elif term.explode:
        return _sum_of(term.count, _with_bursts(term, score=term.score))
    else:
        die = _first_throw(term)
    if term.keep:
        return _kept(term, term.keep, Counter({die: term.count}))
    return _sum_of(term.count, die.map(term.score, star=False) if term.successes else die)


def _first_throw(term: Term) -> Die[int]:
    die: Die[int] = Die(term.values)
    # Rerolling every face once changes nothing, and makes icepool divide by zero.
    if not term.reroll or len(term.rerolled_faces) == term.sides:
        return die
    return die.reroll(term.rerolled_faces, depth="inf" if term.reroll.until_clear else 1)


def _with_bursts(term: Term, *, score: Callable[[int], int]) -> Die[int]:
    """One die and all that it adds. Only its first throw is rerolled."""
    plain: Die[int] = Die(term.values)
    die = plain.map(score, star=False)
    for throw in [*[plain] * (most_bursts(term, 1) - 1), _first_throw(term)]:
        calm, bursting = _parted(term, throw)
        ends = [calm.map(score, star=False), bursting.map(score, star=False) + die]
        die = Die(ends, times=[calm.denominator(), bursting.denominator()])
    return die


def _parted(term: Term, die: Die[int]) -> tuple[Die[int], Die[int]]:
    """The die as it falls when it does not burst, and when it does."""
    faces = term.bursting_faces
    return die.reroll(faces, depth="inf"), die.filter(faces, depth="inf")


def _sum_of(count: int, die: Die[int]) -> Die[int]:
    return Die(summed_totals(dict(die.items()), count)) if count > 1 else die


def _kept(term: Term, keep: Keep, pool: Counter[Die[int]]) -> Die[int]:
    kinds = [(dict(die.items()), count) for die, count in pool.items() if count]
    kept = keep.out_of(pool.total())
    return Die(kept_totals(kinds, keep=kept, highest=keep.keeps_highest, score=term.score))


def _kept_from_a_growing_pool(term: Term, keep: Keep) -> Die[int]:
    """However a fresh die falls, it ends as one calm face and some number of bursting ones."""
    calm, bursting = _parted(term, Die(term.values))
    return _mixed(
        (_kept(term, keep, settled + Counter({calm: fresh, bursting: bursts})), chance * further)
        for settled, fresh, chance in _openings(term)
        for bursts, further in enumerate(burst_chances(term, fresh))
    )


def _openings(term: Term) -> Iterator[tuple[Counter[Die[int]], int, Fraction]]:
    """Each way to start: the dice that rerolls have settled, the fresh dice, and its chance."""
    if not term.reroll:
        yield Counter(), term.count, Fraction(1)
        return
    first = _first_throw(term)
    calm, bursting = _parted(term, first)
    each = Fraction(bursting.denominator(), first.denominator())
    for bursts in range(term.count + 1):
        others = term.count - bursts
        if chance := comb(term.count, bursts) * each**bursts * (1 - each) ** others:
            yield Counter({calm: others, bursting: bursts}), bursts, chance


def _mixed(cases: Iterable[tuple[Die[int], Fraction]]) -> Die[int]:
    dice, chances = zip(*cases, strict=True)
    out_of = lcm(*(chance.denominator for chance in chances))
    return Die(dice, times=[int(chance * out_of) for chance in chances])
