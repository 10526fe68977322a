"""Dice sources. A rule asks one for what it needs, and never sees where the faces come from."""

import secrets
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from sessions.engine.refusals import Refusal

T = TypeVar("T")


class Source(StrEnum):
    SEALED = "sealed"
    TYPED = "typed"  # Thrown on the table.
    CARRIED = "carried"  # Kept from an entry that is being overruled.


class PlayingCard(Struct, frozen=True, omit_defaults=True):
    """Its `sign` is its suit, or the figure on a Zener card, which has no `rank`."""

    name: str
    sign: str
    rank: str = ""


class Die(Struct, frozen=True, omit_defaults=True):
    """One thrown die. `number` is its place among the dice of its entry, from 0.

    `shown` is what is printed on the face, where that is not its number. A drawn `card` is a
    die with a side for each card that was in the deck.
    """

    number: int
    sides: int
    face: int
    shown: str = ""
    dropped: bool = False
    source: Source = Source.SEALED
    card: PlayingCard | None = None


class Exploded(NamedTuple):
    """`total` is of every face. `bursts` counts the highest faces, each of which added a die."""

    total: int
    bursts: int


class BadScript(Refusal):
    """The faces that were given do not fit the roll.

    A move adds its `Play` so far, and its `story`: what it had said to everyone by then.
    """

    play: Any = None
    story: Sequence[str] = ()


class OutOfFaces(BadScript):
    """A script ended in the middle of a throw, which still lacks `count` dice.

    A draw adds its `deck`.
    """

    purpose: str = ""
    deck: Sequence[PlayingCard] = ()

    def __init__(self, count: int, sides: int, shown: Sequence[str] = ()) -> None:
        super().__init__(f"The faces ran out: the roll still needs {count}d{sides}.")
        self.count, self.sides, self.shown = count, sides, shown


@contextmanager
def thrown_for(purpose: str) -> Iterator[None]:
    """Tells whoever is asked for real dice what they are for. The innermost purpose stands."""
    try:
        yield
    except OutOfFaces as short:
        short.purpose = short.purpose or purpose
        raise


class NoSuchFace(BadScript):
    """A script holds a face that its die does not have."""


class Dice(ABC):
    """A source of faces that remembers each one that it gave.

    Odds branch on the answer that a rule asks for, so it should ask for no more than it needs.
    """

    # False for a run whose odds nobody will read, so that its rethrows need not be replayed.
    needs_odds = True

    def __init__(self) -> None:
        self.thrown: list[Die] = []
        self._is_unseen = False

    @abstractmethod
    def next_die(self, number: int, sides: int) -> Die | None:
        """The next die, or None if the source has run out."""

    def throw(self, count: int, sides: int, *, shown: Sequence[str] = ()) -> list[Die]:
        """Dice thrown together, in order. `shown` holds what is printed on each face."""
        first = len(self.thrown)
        for place in range(count):
            if (die := self.next_die(first + place, sides)) is None:
                raise OutOfFaces(count - place, sides, shown)
            self.thrown.append(replace(die, shown=shown[die.face - 1]) if shown else die)
        return self.thrown[first:]

    def draw(self, count: int, deck: Sequence[PlayingCard]) -> list[Die]:
        """Cards from a fresh deck. None is put back, so each die has one side fewer."""
        first, left = len(self.thrown), list(deck)
        for number in range(first, first + count):
            if (die := self.next_die(number, len(left))) is None:
                short = OutOfFaces(1, len(left))
                short.deck = left
                raise short
            card = left.pop(die.face - 1)
            self.thrown.append(replace(die, shown=card.name, card=card))
        return self.thrown[first:]

    def drop(self, dice: Iterable[Die]) -> None:
        """Strike out dice that do not count."""
        for die in dice:
            self.thrown[die.number] = replace(die, dropped=True)

    @contextmanager
    def unseen(self, is_secret: bool = True) -> Iterator[None]:
        """For dice whose very size is a secret, so that no player can be asked to throw them."""
        self._is_unseen = is_secret
        try:
            yield
        finally:
            self._is_unseen = False

    def judge(self, verdict: Any) -> Any:
        """Each named roll passes its `Verdict` through here, so that a subclass can replace it."""
        return verdict

    def die(self, sides: int) -> int:
        return self.total(1, sides)

    def total(self, count: int, sides: int) -> int:
        return sum(die.face for die in self.throw(count, sides))

    def pool(self, count: int, sides: int) -> list[int]:
        """The faces, lowest first."""
        return sorted(die.face for die in self.throw(count, sides))

    def banded(self, count: int, sides: int, *, width: int) -> list[int]:
        """A pool, for a rule to which each run of `width` faces is all one."""
        return self.pool(count, sides)

    def hits(self, count: int, sides: int, *, at_most: int) -> int:
        """How many dice show `at_most` or less."""
        return sum(die.face <= at_most for die in self.throw(count, sides))

    def kept(self, count: int, sides: int, *, keep: int, highest: bool = True) -> int:
        """The total of the highest or lowest few. The rest are struck out."""
        ranked = sorted(self.throw(count, sides), key=lambda die: die.face, reverse=highest)
        self.drop(ranked[keep:])
        return sum(die.face for die in ranked[:keep])

    def exploding(self, count: int, sides: int) -> Exploded:
        total = bursts = 0
        while count:
            faces = self.pool(count, sides)
            count = faces.count(sides)
            total, bursts = total + sum(faces), bursts + count
        return Exploded(total, bursts)

    def pick(self, options: Sequence[T]) -> T:
        """One of the options, by a die with a side for each. A lone option needs no die."""
        return options[self.die(len(options)) - 1] if len(options) > 1 else options[0]

    def pick_two(self, options: Sequence[T]) -> tuple[T, T]:
        first, second = self.sample(options, 2)
        return first, second

    def sample(self, options: Sequence[T], count: int) -> list[T]:
        """So many different options, in order. Each die has one side fewer than the last."""
        left = list(options)
        return [left.pop(self.pick(range(len(left)))) for _ in range(count)]


class Scripted(Dice):
    """Faces given beforehand, in the order thrown. When they run out, `rest` takes over.

    Given a `screen`, that throws the unseen dice.
    """

    def __init__(
        self, script: Iterable[int], rest: Dice | None = None, screen: Dice | None = None
    ) -> None:
        super().__init__()
        self.unused = deque(script)
        self._rest, self._screen = rest, screen

    def next_die(self, number: int, sides: int) -> Die | None:
        if self._is_unseen and self._screen:
            return self._screen.next_die(number, sides)
        if not self.unused:
            return self._rest.next_die(number, sides) if self._rest else None
        face = self.unused.popleft()
        if face == 0 and sides in (10, 100):
            face = sides  # As these dice are printed.
        if not 1 <= face <= sides:
            raise NoSuchFace(f"A d{sides} cannot show {face}.")
        return Die(number, sides, face, source=Source.TYPED)

    def finish(self) -> None:
        """Refuse a script that is longer than the roll, since it was meant for some other."""
        if self.unused:
            spare = ", ".join(map(str, self.unused))
            raise BadScript(f"There are more faces than the roll has dice. Left over: {spare}.")


def faces(*script: int) -> Scripted:
    return Scripted(script)


class Unsealed(Dice):
    def next_die(self, number: int, sides: int) -> Die:
        return Die(number, sides, secrets.randbelow(sides) + 1)
