"""The syntax tree of a formula. The `str` of each node parses back to the same node."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from sessions.engine.notation.tree import Term


class Name(Struct, frozen=True):
    """A number that the formula is told, such as `level` or `has("Shield")`."""

    name: str  # In lower case.
    text: str = ""  # What is quoted in brackets after it.

    def __str__(self) -> str:
        return f'{self.name}("{self.text}")' if self.text else self.name


class Throw(Struct, frozen=True):
    """Dice. If they have a `count` or `sides`, that is worked out in place of the term's own."""

    term: Term
    count: "Node | None" = None
    sides: "Node | None" = None

    def __str__(self) -> str:
        if self.sides is None:
            counts = f"cs{self.term.successes}" if self.term.successes else ""
            dice = f"{replace(self.term, count=1, successes=None)}{counts}"[1:]
        else:
            dice = f"d({self.sides})"
        return f"{self.term.count if self.count is None else f'({self.count})'}{dice}"


class Brackets(Struct, frozen=True):
    inner: "Node"

    def __str__(self) -> str:
        return f"({self.inner})"


class Prefixed(Struct, frozen=True):
    operator: str  # "-" or "not".
    inner: "Node"

    def __str__(self) -> str:
        return f"not {self.inner}" if self.operator == "not" else f"-{self.inner}"


class Chain(Struct, frozen=True):
    """Operators that bind equally tightly, worked from the left. A comparison has one step."""

    first: "Node"
    steps: tuple[tuple[str, "Node"], ...]

    def __str__(self) -> str:
        return " ".join([str(self.first), *(f"{operator} {node}" for operator, node in self.steps)])


class Call(Struct, frozen=True):
    function: str
    arguments: tuple["Node", ...]

    def __str__(self) -> str:
        return f"{self.function}({', '.join(map(str, self.arguments))})"


class WithLabel(Struct, frozen=True):
    """A part with the words that a roll's working calls it by, as in `2[backgrounds]`."""

    inner: "Node"
    label: str

    def __str__(self) -> str:
        return f"{self.inner}[{self.label}]"


Node: TypeAlias = int | Name | Throw | Brackets | Prefixed | Chain | Call | WithLabel


def children(node: Node) -> list[Node]:
    match node:
        case Throw(_, count, sides):
            return [each for each in (count, sides) if each is not None]
        case Brackets(inner) | Prefixed(_, inner) | WithLabel(inner):
            return [inner]
        case Chain(first, steps):
            return [first, *(operand for _, operand in steps)]
        case Call(_, arguments):
            return list(arguments)
    return []


def walk(node: Node) -> Iterator[tuple[Node, int]]:
    """Yield every node with its depth, from left to right."""
    waiting = [(node, 0)]
    while waiting:
        yield (visited := waiting.pop())
        waiting += [(child, visited[1] + 1) for child in reversed(children(visited[0]))]


def with_numbers(node: Node, number_of: Callable[[str, str], int]) -> Node:
    """Return the tree with each name replaced by its number."""

    def filled(node: Node) -> Node:
        return with_numbers(node, number_of)

    match node:
        case Name(name, text):
            number = int(number_of(name, text))
            return number if number >= 0 else Brackets(Prefixed("-", -number))
        case Throw(term, count, sides):
            return Throw(term, count and filled(count), sides and filled(sides))
        case Brackets(inner):
            return Brackets(filled(inner))
        case Prefixed(operator, inner):
            return Prefixed(operator, filled(inner))
        case WithLabel(inner, label):
            return WithLabel(filled(inner), label)
        case Chain(first, steps):
            return Chain(filled(first), tuple((sign, filled(each)) for sign, each in steps))
        case Call(function, arguments):
            return Call(function, tuple(map(filled, arguments)))
    return node
