"""What a text was read as. The `str` of each part is its canonical spelling."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from operator import add, floordiv, mul, sub
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace


class Operator(StrEnum):
    PLUS = "+"
    MINUS = "-"
    TIMES = "*"
    DIVIDED = "/"

    @property
    def apply(self) -> Callable[[int, int], int]:
        return {"+": add, "-": sub, "*": mul, "/": floordiv}[self]


class Comparison(StrEnum):
    EXACTLY = "="
    AT_LEAST = ">="
    AT_MOST = "<="


class Faces(Struct, frozen=True):
    """The faces that a modifier acts on."""

    comparison: Comparison
    number: int

    def __contains__(self, face: int) -> bool:
        return face in self.up_to(face)

    def up_to(self, highest: int) -> range:
        first = 1 if self.comparison is Comparison.AT_MOST else max(self.number, 1)
        last = highest if self.comparison is Comparison.AT_LEAST else min(self.number, highest)
        return range(first, last + 1)

    def __str__(self) -> str:
        return f"{self.comparison}{self.number}".removeprefix("=")


class Reroll(Struct, frozen=True):
    faces: Faces
    until_clear: bool = False

    def __str__(self) -> str:
        return f"{'rr' if self.until_clear else 'r'}{self.faces}"


class Explode(Struct, frozen=True):
    """A burst adds a die to the pool, or, if it `compounds`, adds to the die that burst."""

    faces: Faces
    compounds: bool = False

    @property
    def mark(self) -> str:
        return "!!" if self.compounds else "!"

    def __str__(self) -> str:
        return f"{self.mark}{self.faces}"


class Keep(Struct, frozen=True):
    """Keeps, or `drops`, so many of the highest or lowest dice."""

    number: int
    highest: bool
    drops: bool = False

    @property
    def keeps_highest(self) -> bool:
        return self.highest != self.drops

    def out_of(self, pool: int) -> int:
        """How many dice are kept."""
        return pool - self.number if self.drops else min(self.number, pool)

    def __str__(self) -> str:
        return f"{'d' if self.drops else 'k'}{'h' if self.highest else 'l'}{self.number}"


class Successes(Struct, frozen=True):
    faces: Faces

    def __str__(self) -> str:
        return f"{self.faces.comparison}{self.faces.number}"


Modifier: TypeAlias = Reroll | Explode | Keep | Successes


class Special(StrEnum):
    """Dice whose values are not 1 to their number of sides."""

    FATE = "F"
    D66 = "66"


class Term(Struct, frozen=True):
    """Dice of one kind, with their modifiers in the order that they act.

    `sides` is of the dice really thrown: 3 for Fate dice, and 6 for a d66.
    """

    count: int
    sides: int
    special: Special | None = None
    reroll: Reroll | None = None
    explode: Explode | None = None
    keep: Keep | None = None
    successes: Successes | None = None

    @property
    def values(self) -> range | list[int]:
        """What one die can be worth, lowest first."""
        if self.special is Special.D66:
            return [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
        return range(-1, 2) if self.special is Special.FATE else range(1, self.sides + 1)

    @property
    def rerolled_faces(self) -> range:
        return self.reroll.faces.up_to(self.sides) if self.reroll else range(0)

    @property
    def bursting_faces(self) -> range:
        return self.explode.faces.up_to(self.sides) if self.explode else range(0)

    @property
    def compounds(self) -> bool:
        return self.explode is not None and self.explode.compounds

    @property
    def longest_run(self) -> int:
        """A die stops after so many bursts, which gives every total a bound.

        It is 100 times the usual run, and fair dice reach it less than once in 10^43 throws.
        """
        return 100 * self.sides // (self.sides - len(self.bursting_faces)) if self.explode else 0

    def score(self, value: int) -> int:
        """What a kept die adds to the subtotal."""
        return int(value in self.successes.faces) if self.successes else value

    def __str__(self) -> str:
        explode = str(self.explode or "")
        # A bare mark would take the comparison of a count that follows it for its own.
        could_mislead = self.successes and not self.keep
        if self.explode and self.explode.faces == only(self.sides) and not could_mislead:
            explode = self.explode.mark
        modifiers = f"{self.reroll or ''}{explode}{self.keep or ''}{self.successes or ''}"
        return f"{self.count}d{self.special or self.sides}{modifiers}"


class Brackets(Struct, frozen=True):
    inner: "Node"

    def __str__(self) -> str:
        return f"({self.inner!s})"


class Negated(Struct, frozen=True):
    inner: "Node"

    def __str__(self) -> str:
        return f"-{self.inner!s}"


class Labelled(Struct, frozen=True):
    inner: "Node"
    label: str

    def __str__(self) -> str:
        return f"{self.inner!s}[{self.label}]"


class Chain(Struct, frozen=True):
    """A sum or a product, worked from the left. It is flat, so only brackets deepen a tree."""

    first: "Node"
    steps: tuple[tuple[Operator, "Node"], ...]

    def __str__(self) -> str:
        return str(self.first) + "".join([f"{operator}{node!s}" for operator, node in self.steps])


Node: TypeAlias = int | Term | Brackets | Negated | Labelled | Chain


class Target(Struct, frozen=True):
    number: int
    at_most: bool = False

    def is_met(self, total: int) -> bool:
        return total <= self.number if self.at_most else total >= self.number

    def __str__(self) -> str:
        return f"{self.number} or {'less' if self.at_most else 'more'}"


class Parsed(Struct, frozen=True):
    expression: Node
    target: Target | None = None
    comment: str = ""

    @property
    def formula(self) -> str:
        """The canonical spelling without the comment."""
        if self.target is None:
            return str(self.expression)
        return f"{self.expression} vs {self.target if self.target.at_most else self.target.number}"

    def __str__(self) -> str:
        return f"{self.formula} # {self.comment}" if self.comment else self.formula


def only(face: int) -> Faces:
    return Faces(Comparison.EXACTLY, face)


def terms(node: Node) -> Iterator[Term]:
    """From left to right."""
    match node:
        case Term():
            yield node
        case Brackets(inner) | Negated(inner) | Labelled(inner):
            yield from terms(inner)
        case Chain(first, steps):
            yield from terms(first)
            for _, operand in steps:
                yield from terms(operand)


def swapped(node: Node, old: Term, new: Term) -> Node:
    match node:
        case Brackets(inner) | Negated(inner) | Labelled(inner):
            return replace(node, inner=swapped(inner, old, new))
        case Chain(first, steps):
            rest = [(operator, swapped(operand, old, new)) for operator, operand in steps]
            return Chain(swapped(first, old, new), tuple(rest))
    return new if node is old else node
