"""Reading a formula as a sum with labelled parts, and finding the range that its dice can give."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Protocol, TypeAlias

from characters.rules.effects.fields import Written
from characters.rules.modifiers import Modifier, Sum, negated
from sessions.engine.formulas import Formula, formula, tree, within
from sessions.engine.formulas.evaluation import OPERATORS, compiled
from sessions.engine.notation.tree import Bounds

LARGEST = 999  # Of any one part.
UNKNOWN = Bounds(-LARGEST, LARGEST)


class PartsOfNames(Protocol):
    def __call__(self, name: str, text: str) -> int: ...

    def parts(self, name: str, text: str) -> Sequence[Modifier]: ...


Parts: TypeAlias = Callable[[PartsOfNames], Sequence[Modifier]]


def as_sum(parts: Sequence[Modifier]) -> Sum:
    """Leave out each part that is 0, except the first."""
    return Sum(tuple(parts[:1])).plus(parts[1:])


def total_of(parts: Iterable[Modifier]) -> int:
    return within(-LARGEST, sum(each.amount for each in parts), LARGEST)


@lru_cache(maxsize=4096)
def parts_of(written: Written) -> Parts:
    """Compile a formula that has no dice into a function that gives its parts."""
    return _parts(formula(written).node) if written != "" else lambda names: ()


def _parts(node: tree.Node) -> Parts:
    match node:
        case tree.Name(name, text):
            return lambda names: names.parts(name, text)
        case tree.Brackets(inner):
            return _parts(inner)
        case tree.Prefixed("-", inner):
            positive = _parts(inner)
            return lambda names: negated(positive(names))
        case tree.Chain() if len(added := terms(node)) > 1:
            each_term = [_parts(each) for each in added]
            return lambda names: [part for term in each_term for part in term(names)]
        case tree.Call("if", (test, first, second)):
            holds, then, otherwise = compiled(test), _parts(first), _parts(second)
            return lambda names: then(names) if holds(names, None) else otherwise(names)
        case tree.Call("min" | "max" as function, (inner, int(limit))):
            unlimited = _parts(inner)
            held = Sum.at_most if function == "min" else Sum.at_least
            limit = min(limit, LARGEST)
            return lambda names: held(Sum(tuple(unlimited(names))), limit).parts
    label, value = node.label if isinstance(node, tree.WithLabel) else "", compiled(node)
    return lambda names: (Modifier(label, within(-LARGEST, value(names, None), LARGEST)),)


def terms(node: tree.Node) -> list[tree.Node]:
    """Return what a formula adds up. Whatever it takes away has a minus sign in front."""
    if not (isinstance(node, tree.Chain) and node.steps[0][0] in ("+", "-")):
        return [node]
    rest = (each if sign == "+" else tree.Prefixed("-", each) for sign, each in node.steps)
    return [node.first, *rest]


def split_dice(written: Written) -> tuple[Formula | None, Parts]:
    """Return the sum of a formula's terms that throw dice, if any, and the parts of the others."""
    every = terms(formula(written).node)
    thrown = [each for each in every if Formula(each).has_dice]
    plain = [_parts(each) for each in every if each not in thrown]
    steps = tuple(("+", each) for each in thrown[1:])
    dice = Formula(tree.Chain(thrown[0], steps) if steps else thrown[0]) if thrown else None
    return dice, lambda names: [part for term in plain for part in term(names)]


def bounds(node: tree.Node) -> Bounds:
    """Return the least and most that a formula can come to. They may be wider than is possible."""
    inner = [bounds(each) for each in tree.children(node)]
    match node:
        case int():
            return _covering([node])
        case tree.Throw(term):
            return (
                Bounds(0, LARGEST)
                if inner
                else _covering(Bounds.of(term, run=3 if term.explode else 0))
            )
        case tree.Brackets() | tree.WithLabel():
            return inner[0]
        case tree.Prefixed(sign):
            return inner[0].negated() if sign == "-" else Bounds(0, 1)
        case tree.Chain(_, steps) if steps[0][0] in ("+", "-", "*", "/"):
            found = inner[0]
            for (sign, _), right in zip(steps, inner[1:], strict=True):
                found = _covering(OPERATORS[sign](a, b) for a in found for b in right)
            return found
        case tree.Chain():
            return Bounds(0, 1)
        case tree.Call(function):
            return _of_a_call(function, inner)
    return UNKNOWN


def _of_a_call(function: str, arguments: Sequence[Bounds]) -> Bounds:
    if best := {"min": min, "max": max}.get(function):
        return Bounds(best(it.least for it in arguments), best(it.most for it in arguments))
    if function == "abs":
        return _covering([0, *map(abs, arguments[0])])
    return _covering(end for each in arguments[1:] for end in each)


def _covering(numbers: Iterable[int]) -> Bounds:
    held = [within(-LARGEST, each, LARGEST) for each in numbers]
    return Bounds(min(held), max(held))


def middle(span: Bounds) -> int:
    return (span.least + span.most + 1) // 2
