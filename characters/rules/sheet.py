"""A sheet is a character and the rows that they own."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, ClassVar, TypeAlias, TypeVar

from characters.rules.recaps import character_recap, gains
from sessions.engine.inputs import Input, Number, Text
from sessions.engine.play import Play
from sessions.engine.records import Actor, LoggedChange, Record, Topic
from sessions.engine.rolls import Origin

# These stand for `Scene` and `Play` in the modules that `scene` is built from, and so imports.
AnyScene: TypeAlias = Any
AnyPlay: TypeAlias = Play[Any]

NAME = Text("name", "Name")
MONEY = Number("money", "Money", least=0, most=999_999_999)


def description(label: str = "Description", *, required: bool = False) -> Text:
    return Text("text", label, longest=600, lines=3, required=required)


class Editable(Record, frozen=True, kw_only=True):
    """A record that can be written by hand. Each of its inputs is named for a field."""

    name: str = ""

    def inputs(self, scene: AnyScene) -> Sequence[Input]:
        return [NAME]

    def check(self, scene: AnyScene) -> None:
        """Raise a refusal if the record, as it is, may not be in the scene."""


class Nature(StrEnum):
    PERSON = "person"
    FOE = "foe"
    PASSING = "passing"  # A body that a rule made, and will take away again.
    STASH = "stash"  # Nobody at all. It holds what the party shares, and is always retired.


class Character(Editable, frozen=True, kw_only=True):
    """`extra_hp` is what a hand edit has added to the maximum that the ruleset derives.

    A `partner` is a second seat that plays them. A foe's numbers are the GM's until `shown`.
    """

    kind = "character"
    signed = ("extra_hp",)
    zero_matters = ("hp",)
    seat: str
    hp: int = 0
    extra_hp: int = 0
    level: int = 1
    money: int = 0
    notes: str = ""
    retired: bool = False
    dead: bool = False
    nature: Nature = Nature.PERSON
    partner: str = ""
    shown: bool = False

    @property
    def is_foe(self) -> bool:
        return self.nature is Nature.FOE

    @property
    def is_hidden(self) -> bool:
        return self.is_foe and not self.shown

    @property
    def is_common(self) -> bool:
        return self.nature is Nature.STASH

    @property
    def opens_its_page(self) -> bool:
        return self.nature is Nature.PERSON

    def inputs(self, scene: AnyScene) -> Sequence[Input]:
        return [
            NAME,
            Number("hp", "HP", least=0, most=scene.max_hp(scene.sheet_of(self)).total),
            Number("level", "Level", least=0, most=99),
            MONEY,
            Text("notes", "Notes", longest=20_000, lines=6, required=False, private=True),
        ]

    @classmethod
    def recap_of(cls, changes: Sequence[LoggedChange]) -> Iterable[tuple[Topic, str]]:
        return character_recap(changes)


class Row(Editable, frozen=True, kw_only=True):
    """Something on a sheet or, with no owner, loose in the world.

    Content is a row with no key. Taking it makes a copy, which is the character's to change.
    """

    topic: ClassVar[Topic | None] = None  # Where a recap tells of gaining one.
    owner: str | None = None
    text: str = ""
    origin: Origin = Origin.TABLE

    def inputs(self, scene: AnyScene) -> Sequence[Input]:
        return [NAME, description()]

    @property
    def needs(self) -> tuple[str, ...]:
        return (self.owner,) if self.owner else ()

    @property
    def introduction(self) -> str:
        return f"Starts with {self.name}"

    @classmethod
    def recap_of(cls, changes: Sequence[LoggedChange]) -> Iterable[tuple[str, str]]:
        return [(cls.topic, sentence) for sentence in gains(changes)] if cls.topic else ()

    @property
    def mark(self) -> str:
        """What the rule that made it knows it by, where its kind is not enough."""
        return ""

    @property
    def badge(self) -> str:
        """A word that it puts beside its owner's name, wherever the party is listed."""
        return ""

    @property
    def is_fixed(self) -> bool:
        """Whether the rules need this row, so that it cannot be removed by hand."""
        return False


class Thing(Row, frozen=True, kw_only=True):
    """A row that can be handed to another character."""

    topic = Topic.LOOT

    def held_fast(self, scene: AnyScene) -> str | None:
        """Why its owner cannot give it up, if they cannot."""
        return None


R = TypeVar("R", bound=Row)


@dataclass(frozen=True)
class Sheet:
    MOST_ROWS: ClassVar[int] = 300

    character: Character
    rows: tuple[Row, ...] = ()

    @property
    def key(self) -> str:
        return self.character.key

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def is_foe(self) -> bool:
        return self.character.is_foe

    @property
    def is_stash(self) -> bool:
        return self.character.nature is Nature.STASH

    @property
    def is_fighting(self) -> bool:
        return any(row.kind == "place" for row in self.rows)

    @property
    def records(self) -> tuple[Editable, ...]:
        return (self.character, *self.rows)

    def all(self, kind: type[R]) -> list[R]:
        return list(self._by_kind.get(kind, ()))

    def marked(self, kind: type[R], mark: str) -> list[R]:
        return [row for row in self._by_mark.get(mark, ()) if isinstance(row, kind)]

    def one(self, kind: type[R]) -> R:
        (row,) = self.all(kind)
        return row

    @cached_property
    def actor(self) -> Actor:
        return Actor(self.key, self.name, self.character.retired, self.is_foe)

    @cached_property
    def seats(self) -> tuple[str, ...]:
        """The seats that play it."""
        if self.is_foe or self.is_stash:
            return ()
        return tuple(dict.fromkeys(filter(None, (self.character.seat, self.character.partner))))

    @cached_property
    def sorts(self) -> set[type[Row] | str]:
        """The classes and marks of its rows, by which add-ons know their own."""
        return {*map(type, self.rows), *self._by_mark}

    @cached_property
    def _by_kind(self) -> dict[type, list[Any]]:
        """Each row is under every class that it has. A page of odds asks thousands of times."""
        index = defaultdict(list)
        for row in self.rows:
            for kind in type(row).__mro__:
                index[kind].append(row)
        return index

    @cached_property
    def _by_mark(self) -> dict[str, list[Row]]:
        index = defaultdict(list)
        for row in self.rows:
            index[row.mark].append(row)
        return index
