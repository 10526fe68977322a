"""Throws the dice of a checked roll, a term at a time from the left, and shows the working."""

from typing import NamedTuple

from msgspec import Struct

from sessions.engine.dice import Dice, Die
from sessions.engine.notation import tree
from sessions.engine.notation.tree import Node, Operator, Parsed, Special, Term

_FATE_FACES = ("−", "0", "+")
_SIGNS = {Operator.PLUS: "+", Operator.MINUS: "−", Operator.TIMES: "×", Operator.DIVIDED: "÷"}


class Rolled(Struct, frozen=True):
    """`working` is a line for the log. `succeeded` is None if there was no target."""

    total: int
    working: str
    succeeded: bool | None = None


class _Worked(NamedTuple):
    total: int
    working: str


class _Pooled(NamedTuple):
    """What is kept or dropped as one: a die, a d66's pair, or a die with its compounded bursts."""

    value: int
    dice: tuple[Die, ...]


def rolled(parsed: Parsed, dice: Dice) -> Rolled:
    total, working = _worked(parsed.expression, dice)
    line = _line(parsed.expression, total, working)
    if parsed.target is None:
        return Rolled(total, line)
    succeeded = parsed.target.is_met(total)
    verdict = "success" if succeeded else "failure"
    return Rolled(total, f"{line} against {_printed(parsed.target)}: {verdict}", succeeded)


def _line(node: Node, total: int, working: str) -> str:
    label = ""
    if isinstance(node, tree.Labelled):
        label, node = f" [{node.label}]", node.inner
    if isinstance(node, Term) and node.successes:
        return f"{total} {'success' if total == 1 else 'successes'}{label}"
    if isinstance(node, Term) or working == _printed(total) + label:
        return f"Total {working}"
    return f"{working} = {_printed(total)}"


def _worked(node: Node, dice: Dice) -> _Worked:
    match node:
        case int():
            return _Worked(node, str(node))
        case Term():
            total = _subtotal(node, dice)
            return _Worked(total, _printed(total))
        case tree.Brackets(inner):
            total, working = _worked(inner, dice)
            return _Worked(total, f"({working})")
        case tree.Negated(inner):
            total, working = _worked(inner, dice)
            return _Worked(-total, f"−{_after_a_sign(working)}")
        case tree.Labelled(inner, label):
            total, working = _worked(inner, dice)
            return _Worked(total, f"{working} [{label}]")
        case tree.Chain(first, steps):
            total, working = _worked(first, dice)
            for operator, operand in steps:
                right = _worked(operand, dice)
                total = operator.apply(total, right.total)
                working += f" {_SIGNS[operator]} {_after_a_sign(right.working)}"
            return _Worked(total, working)


def _printed(number: int | tree.Target) -> str:
    return str(number).replace("-", "−")


def _after_a_sign(working: str) -> str:
    return f"({working})" if working.startswith("−") else working


def _subtotal(term: Term, dice: Dice) -> int:
    pool = _thrown(term, term.count, dice)
    if term.reroll:
        _reroll(term, term.reroll, pool, dice)
    if term.explode:
        _explode(term, term.explode, pool, dice)
    if term.keep:
        pool.sort(key=lambda each: each.value, reverse=term.keep.keeps_highest)
        kept = term.keep.out_of(len(pool))
        dice.drop(die for each in pool[kept:] for die in each.dice)
        del pool[kept:]
    return sum(term.score(each.value) for each in pool)


def _thrown(term: Term, count: int, dice: Dice) -> list[_Pooled]:
    """One round, in one throw, since a player with real dice is asked for a throw at a time."""
    if term.special is Special.FATE:
        return [_Pooled(die.face - 2, (die,)) for die in dice.throw(count, 3, shown=_FATE_FACES)]
    if term.special is Special.D66:
        thrown = dice.throw(2 * count, 6)
        pairs = zip(thrown[::2], thrown[1::2], strict=True)
        return [_Pooled(10 * tens.face + units.face, (tens, units)) for tens, units in pairs]
    return [_Pooled(die.face, (die,)) for die in dice.throw(count, term.sides)]


def _reroll(term: Term, reroll: tree.Reroll, pool: list[_Pooled], dice: Dice) -> None:
    places = list(range(len(pool)))
    while places := [place for place in places if pool[place].value in reroll.faces]:
        dice.drop(die for place in places for die in pool[place].dice)
        for place, again in zip(places, _thrown(term, len(places), dice), strict=True):
            pool[place] = again
        if not reroll.until_clear:
            return


def _explode(term: Term, explode: tree.Explode, pool: list[_Pooled], dice: Dice) -> None:
    latest = dict(enumerate(pool))
    for _ in range(term.longest_run):
        places = [place for place, each in latest.items() if each.value in explode.faces]
        if not places:
            return
        latest = dict(zip(places, _thrown(term, len(places), dice), strict=True))
        for place, added in latest.items():
            if explode.compounds:
                pool[place] = _Pooled(
                    pool[place].value + added.value, pool[place].dice + added.dice
                )
            else:
                pool.append(added)
