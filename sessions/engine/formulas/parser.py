"""The grammar of a formula, and its limits."""

import re
from difflib import get_close_matches
from functools import cache
from typing import Any, cast

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args
from msgspec.structs import replace

from sessions.engine.formulas import tree
from sessions.engine.formulas.tree import Node
from sessions.engine.notation import Unreadable, parse
from sessions.engine.notation.checks import expected_dice
from sessions.engine.notation.tree import Term
from sessions.engine.refusals import Refusal
from sessions.engine.text import clean_text

LONGEST = 500
DEEPEST = 20
MOST_DICE = 100  # In one throw.
MOST_THROWS = 10
MOST_SIDES = 1000
LARGEST = 10**9

# The fewest and the most arguments of each function.
FUNCTIONS = {"min": (2, 20), "max": (2, 20), "abs": (1, 1), "if": (3, 3), "pick": (2, 40)}
COMPARISONS = ("<", "<=", "=", "!=", ">=", ">")

_GRAMMAR = r"""
?start: either
?either: both | both (OR both)+ -> chain
?both: denial | denial (AND denial)+ -> chain
?denial: comparison | NOT denial -> prefixed
?comparison: sum | sum COMPARISON sum -> chain
?sum: product | product (SIGN product)+ -> chain
?product: signed | signed (TIMES signed)+ -> chain
?signed: labelled | SIGN signed -> prefixed
?labelled: atom | atom LABEL -> with_label
?atom: NUMBER -> number
     | counter
     | dice
     | counter dice -> counted
     | NAME "(" TEXT ")" -> name
     | NAME "(" either ("," either)* ")" -> call
?counter: NAME -> name
        | THROWN -> name
        | "(" either ")" -> brackets
dice: DICE | SIZED_DICE either ")"

// Dice take a comparison only after r, ! or cs. Any other compares their total.
DICE.2: /\d*d(\d+|%|f)((r[or]?|!!?(?!=)|cs)([<>]=|=)?\d*|(k[hl]?|d[hl])\d*){0,4}(?![a-z0-9_])/i
SIZED_DICE.2: /\d*d\(/i
THROWN.2: /\[(dice|sum|highest|lowest)\]/i
OR.2: /or\b/i
AND.2: /and\b/i
NOT.2: /not\b/i
NAME: /[a-z_][a-z0-9_]*(\.[a-z_][a-z0-9_]*)?/i
TEXT: /"[^"]+"|'[^'"]+'/
LABEL: /\[[^\[\]]*\]/
COMPARISON: /[<>!=]=|[<>=]/
NUMBER: /[0-9]+/
SIGN: /[-+]/
TIMES: /[*\/]/

%ignore " "
"""
_AS_TYPED = str.maketrans({"×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="})
_QUOTES = str.maketrans("“”‘’", "\"\"''")


class BadFormula(Refusal, ValueError):
    """A formula cannot be read. It is a `ValueError` so that msgspec reports its place."""


def read(text: str) -> Node:
    plain = clean_text(text).translate(_AS_TYPED).translate(_QUOTES)
    try:
        return cast(Node, _lark().parse(plain))
    except UnexpectedInput as error:
        raise BadFormula(_explain(plain, error)) from None


def read_within_limits(text: str) -> Node:
    if len(text) > LONGEST:
        raise BadFormula(f"A formula takes at most {LONGEST} characters.")
    node = read(text)
    nodes = list(tree.walk(node))
    if max(depth for _, depth in nodes) > DEEPEST:
        raise BadFormula(f"The parts of a formula go at most {DEEPEST} deep.")
    if sum(isinstance(each, tree.Throw) for each, _ in nodes) > MOST_THROWS:
        raise BadFormula(f"A formula throws dice at most {MOST_THROWS} times.")
    return node


def _explain(text: str, error: UnexpectedInput) -> str:
    if not text:
        return "The formula is empty. Give a number, dice or a sum, like d6 + level."
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        lacks = "a closing bracket" if text.count("(") > text.count(")") else "its end"
        return f"“{text}” lacks {lacks}."
    rest = text[error.pos_in_stream or 0 :]
    advice = " To multiply, write *." if re.match(r"x(\b|\d)", rest, re.IGNORECASE) else ""
    return f"“{text}” cannot be read from “{rest[:20]}”.{advice}"


@cache
def _lark() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Reader())


@v_args(inline=True)
class _Reader(Transformer[Token, Node]):
    """A builder of the tree. Lark calls the method that is named after each rule of the grammar."""

    def chain(self, first: Node, *rest: Any) -> Node:
        operators = [sign.lower().replace("==", "=") for sign in rest[::2]]
        return tree.Chain(first, tuple(zip(operators, rest[1::2], strict=True)))

    def prefixed(self, operator: Token, inner: Node) -> Node:
        return inner if operator == "+" else tree.Prefixed(operator.lower(), inner)

    def with_label(self, inner: Node, label: Token) -> Node:
        return tree.WithLabel(inner, label[1:-1].strip())

    def number(self, digits: Token) -> Node:
        if int(digits) > LARGEST:
            raise BadFormula(f"No number in a formula may pass {LARGEST:,}.")
        return int(digits)

    def brackets(self, inner: Node) -> Node:
        return tree.Brackets(inner)

    def name(self, name: Token, text: Token | None = None) -> Node:
        return tree.Name(name.strip("[]").lower(), text[1:-1] if text else "")

    def call(self, name: Token, *arguments: Node) -> Node:
        if (function := name.lower()) not in FUNCTIONS:
            near = get_close_matches(function, FUNCTIONS, n=1, cutoff=0.7)
            advice = f"Did you mean {near[0]}?" if near else f'Names go in quotes: {name}("Rope").'
            raise BadFormula(f"There is no function “{name}” of numbers. {advice}")
        fewest, most = FUNCTIONS[function]
        if not fewest <= len(arguments) <= most:
            takes = str(most) if fewest == most else f"from {fewest} to {most}"
            raise BadFormula(f"{function} takes {takes} in its brackets, not {len(arguments)}.")
        return tree.Call(function, arguments)

    def dice(self, dice: Token, sides: Node | None = None) -> tree.Throw:
        try:
            term = parse(dice if sides is None else f"{dice[:-1]}6").expression
        except Unreadable as refusal:
            raise BadFormula(str(refusal)) from None
        assert isinstance(term, Term), "The token matches one term."
        if expected_dice(term) > MOST_DICE or term.sides > MOST_SIDES:
            limit = f"{MOST_DICE} dice of at most {MOST_SIDES:,} sides"
            raise BadFormula(f"“{dice}” is too much. A throw has at most {limit}.")
        return tree.Throw(term, None, sides)

    def counted(self, count: Node, dice: tree.Throw) -> Node:
        if dice.term.count != 1 or dice.term.reroll or dice.term.explode:
            raise BadFormula(f"After a number of dice such as {count}, give a plain die, like d6.")
        return replace(dice, count=count.inner if isinstance(count, tree.Brackets) else count)
