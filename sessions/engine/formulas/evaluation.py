"""Turning a formula's tree into a function. Whatever has been read can be worked out."""

import operator
from collections.abc import Callable, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from sessions.engine.dice import Dice
from sessions.engine.formulas import tree
from sessions.engine.formulas.parser import LARGEST, MOST_DICE, MOST_SIDES
from sessions.engine.formulas.tree import Node
from sessions.engine.notation import Notation
from sessions.engine.notation.tree import Term

# Takes a name and the text in its brackets, if any, and returns its number.
Names: TypeAlias = Callable[[str, str], int]
Evaluate: TypeAlias = Callable[[Names, Dice | None], int]

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: left // right if right else 0,
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


def within(least: int, number: int, most: int) -> int:
    return least if number < least else most if number > most else int(number)


def compiled(node: Node) -> Evaluate:
    match node:
        case int():
            return lambda names, dice: node
        case tree.Name(name, text):
            return lambda names, dice: int(names(name, text))
        case tree.Throw():
            return _throw(node)
        case tree.Brackets(inner) | tree.WithLabel(inner):
            return compiled(inner)
        case tree.Prefixed(sign, inner):
            value, apply = compiled(inner), operator.not_ if sign == "not" else operator.neg
            return lambda names, dice: int(apply(value(names, dice)))
        case tree.Chain():
            return _chain(node)
        case tree.Call(function, arguments):
            return _call(function, [compiled(each) for each in arguments])


def _chain(node: tree.Chain) -> Evaluate:
    first, *rest = parts = [compiled(each) for each in tree.children(node)]
    if test := {"and": all, "or": any}.get(node.steps[0][0]):
        return lambda names, dice: int(test(part(names, dice) for part in parts))
    steps = [(OPERATORS[sign], part) for (sign, _), part in zip(node.steps, rest, strict=True)]

    def value(names: Names, dice: Dice | None) -> int:
        total = first(names, dice)
        for apply, part in steps:
            total = within(-LARGEST, apply(total, part(names, dice)), LARGEST)
        return total

    return value


def _call(function: str, arguments: Sequence[Evaluate]) -> Evaluate:
    """Compile a function. `if` and `pick` throw the dice of only the part that they choose."""
    first, *rest = arguments
    match function:
        case "if":
            return lambda names, dice: rest[0 if first(names, dice) else 1](names, dice)
        case "pick":
            return lambda names, dice: rest[within(1, first(names, dice), len(rest)) - 1](
                names, dice
            )
        case "abs":
            return lambda names, dice: abs(first(names, dice))
    best = min if function == "min" else max
    return lambda names, dice: best([each(names, dice) for each in arguments])


def _throw(node: tree.Throw) -> Evaluate:
    count = compiled(node.term.count if node.count is None else node.count)
    sides = compiled(node.term.sides if node.sides is None else node.sides)

    def value(names: Names, dice: Dice | None) -> int:
        assert dice, "A formula with dice is given some."
        many, size = count(names, dice), sides(names, dice)
        term = replace(node.term, count=min(many, MOST_DICE), sides=min(size, MOST_SIDES))
        return _total(term, dice) if many > 0 and size > 0 else 0

    return value


def _total(term: Term, dice: Dice) -> int:
    """Throw a term. Plain and kept dice are asked for as a whole, which keeps their odds quick."""
    if term.successes and not (term.special or term.reroll or term.explode or term.keep):
        faces = term.successes.faces.up_to(term.sides)
        if faces.start == 1:
            return dice.hits(term.count, term.sides, at_most=len(faces))
        if faces.stop > term.sides:
            return term.count - dice.hits(term.count, term.sides, at_most=faces.start - 1)
    if term.special or term.reroll or term.explode or term.successes:
        return Notation(term).roll(dice).total
    if not term.keep:
        return dice.total(term.count, term.sides)
    kept = max(0, term.keep.out_of(term.count))
    return dice.kept(term.count, term.sides, keep=kept, highest=term.keep.keeps_highest)
