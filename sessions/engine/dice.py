"""Dice sources. A rule asks one for what it needs, and never sees where the faces come from."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")


class Die(Struct, frozen=True):
    """One thrown die. `number` is its place among the dice of its entry, from 0."""

    number: int
    sides: int
    face: int


class Dice(ABC):
    """A source of faces that remembers each one that it gave."""

    def __init__(self) -> None:
        self.thrown: list[Die] = []

    @abstractmethod
    def _face(self, number: int, sides: int) -> int: ...

    def die(self, sides: int) -> int:
        number = len(self.thrown)
        self.thrown.append(Die(number, sides, self._face(number, sides)))
        return self.thrown[-1].face

    def pool(self, count: int, sides: int) -> list[int]:
        """The faces, lowest first."""
        return sorted(self.die(sides) for _ in range(count))

    def total(self, count: int, sides: int) -> int:
        return sum(self.pool(count, sides))

    def pick(self, options: Sequence[T]) -> T:
        """One of the options, by a die with a side for each. A lone option needs no die."""
        return options[self.die(len(options)) - 1] if len(options) > 1 else options[0]

    def pick_two(self, options: Sequence[T]) -> tuple[T, T]:
        """Two different options. The second die has one side fewer."""
        first = self.pick(options)
        return first, self.pick([option for option in options if option is not first])


class OutOfFaces(Exception):
    """A roll needed more dice than its script holds."""


class Scripted(Dice):
    """Faces given beforehand, in the order thrown."""

    def __init__(self, script: Iterable[int]) -> None:
        super().__init__()
        self.unused = deque(script)

    def _face(self, number: int, sides: int) -> int:
        if not self.unused:
            raise OutOfFaces(f"Die {number + 1}, a d{sides}, has no face.")
        face = self.unused.popleft()
        if not 1 <= face <= sides:
            raise ValueError(f"A d{sides} cannot show {face}.")
        return face


def faces(*script: int) -> Scripted:
    return Scripted(script)
