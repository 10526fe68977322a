"""Records are the frozen things that a scene is made of, and that changes change."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar

from msgspec import Struct, field, to_builtins

from sessions.engine.audience import EVERYONE, Audience, Player
from sessions.engine.inputs import Input

TABLE = "table"


KINDS: dict[str, type["Record"]] = {}


class Topic(StrEnum):
    """A recap has these headings, in order. Any that a rule adds go before the last."""

    PINS = "Moments"
    PARTY = "Comings and goings"
    FOES = "Foes beaten"
    INJURIES = "Injuries and conditions"
    LOOT = "Loot"
    ADVANCES = "Advances"
    STILL_OPEN = "Still open"


class Actor(Struct, frozen=True, omit_defaults=True):
    """The character that a record belongs to, as far as the table needs to know."""

    key: str
    name: str
    retired: bool = False
    is_foe: bool = False


class Op(StrEnum):
    ADD = "add"
    SET = "set"
    CREATE = "create"
    REMOVE = "remove"


class LoggedChange(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """A change as an entry stores it: enough to reverse it, or to make it later.

    An add has `field`, `amount` and `after`, a set has `fields`, and the others the `record`. A
    set that puts a total in a number has what an add has as well.
    """

    order: int
    op: Op
    kind: str
    key: str
    wording: str
    owner: Actor | None = None
    label: str = ""
    field: str = ""
    amount: int = 0
    after: int | None = None
    fields: dict[str, tuple[Any, Any]] = {}
    record: dict[str, Any] = {}
    is_reversal: bool = False

    @property
    def before(self) -> int | None:
        return None if self.after is None else self.after - self.amount

    @property
    def sets_a_time(self) -> bool:
        """Whether it reckoned a moment from the calendar as it then stood. Those end in `_at`."""
        values = self.record if self.op is Op.CREATE else {k: v[1] for k, v in self.fields.items()}
        return any(value for name, value in values.items() if name.endswith("_at"))


class Record(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`key` is unique in the campaign. It is empty until the record enters play.

    Its numbers stop at 0, but for those that are `signed`. Something befalls it when one that is
    `zero_matters` reaches 0 or leaves it, so no undo may change whether that happened.
    """

    kind: ClassVar[str]
    signed: ClassVar[tuple[str, ...]] = ()
    zero_matters: ClassVar[tuple[str, ...]] = ()
    key: str = ""

    def __init_subclass__(cls, **options: Any) -> None:
        if "kind" in vars(cls):
            KINDS[cls.kind] = cls

    @property
    def needs(self) -> tuple[str, ...]:
        """The keys of the records that it cannot be without."""
        return ()

    @property
    def audience(self) -> Audience:
        """Who may know of it, and of any change to it."""
        return EVERYONE

    @property
    def is_common(self) -> bool:
        """Whether it was made in passing, for all to use. Once they have, no undo removes it."""
        return False

    @property
    def opens_its_page(self) -> bool:
        """Whether its maker is taken to its page, if its kind has one."""
        return True

    @property
    def introduction(self) -> str:
        """How the story of a number names it, if it arrived with no wording."""
        return ""

    def depends_on(self, change: LoggedChange) -> bool:
        """Whether it might not have been made, but for that earlier change to a vital number."""
        return False

    @classmethod
    def recap_of(cls, changes: Sequence[LoggedChange]) -> Iterable[tuple[str, str]]:
        """What a recap says of a session's changes to records of this kind."""
        return ()

    @classmethod
    def recap_of_foes(cls, changes: Sequence[LoggedChange]) -> Iterable[tuple[Topic, str]]:
        """The same for those that belong to foes, of whom a recap says far less."""
        return ()

    def loose_end(self, scene: Any) -> str | None:
        """What it leaves open when a session ends, in words that any player may read."""
        return None


class Table(Record, frozen=True, kw_only=True):
    """What the whole campaign shares: its calendar, in minutes, its add-ons and house rules."""

    kind = "table"
    key: str = TABLE
    minute: int = 0
    addons: tuple[str, ...] = ()
    options: dict[str, Any] = field(default_factory=dict)

    def option(self, option: Input) -> Any:
        return self.options.get(option.name, option.initial)

    def from_now(self, minutes: int | None) -> int | None:
        """When something that lasts so long will end. With no length, it has no end."""
        return minutes and self.minute + minutes


class Prompt(Record, frozen=True, kw_only=True):
    """A question that any of `seats`, or the GM, answers by making `move` on `subject`.

    The answer gets the `carried` choices as well as its own, and joins the `action`, if any.
    `answers` are buttons that stand in for its form: each a label, and the choices that it makes.
    One that a hidden move asked has that move's `audience`, and is answered behind it.
    """

    kind = "prompt"
    question: str
    move: str
    subject: str
    action: int
    seats: tuple[str, ...] = ()
    carried: dict[str, Any] = field(default_factory=dict)
    optional: bool = False
    answers: tuple[tuple[str, dict[str, Any]], ...] = ()
    answer_audience: Audience | None = None

    @property
    def needs(self) -> tuple[str, ...]:
        return (self.subject,)

    @property
    def audience(self) -> Audience:
        return Audience(seats=self.seats)

    def depends_on(self, change: LoggedChange) -> bool:
        return change.key == self.subject and change.after == 0

    def loose_end(self, scene: Any) -> str | None:
        if self.answer_audience:
            return None
        actor = scene.actor(scene.find(self.subject))
        asked = "a player" if self.seats else "the GM"
        question = f"“{scene.moves[self.move].label}” is waiting for {asked}"
        return f"{actor.name}: {question}" if actor else question

    def is_put_to(self, player: Player) -> bool:
        return player.key in self.seats if self.seats else player.is_gm


@dataclass(frozen=True)
class Change:
    """`record` as the change leaves it or, when removed, as it was. `owner` had it before.

    A change with no `wording` is bookkeeping: stored, but not shown. One with a `label` can be
    worded again with other numbers. A set that `is_total` has put a new total in one number.
    """

    op: Op
    record: Record
    wording: str
    audience: Audience
    before: Record | None = None
    owner: Actor | None = None
    label: str = ""
    is_reversal: bool = False
    is_total: bool = False

    def altered(self) -> dict[str, tuple[Any, Any]]:
        """The old and new value of each field that an add or a set changed."""
        old, new = to_builtins(self.before), to_builtins(self.record)
        return {name: (old[name], new[name]) for name in new if old[name] != new[name]}

    def logged(self, order: int) -> LoggedChange:
        what: dict[str, Any] = {}
        if self.before is None:
            what["record"] = to_builtins(self.record)
        elif self.op is Op.SET:
            what["fields"] = self.altered()
        if self.op is Op.ADD or self.is_total:
            ((name, (old, new)),) = self.altered().items()
            what |= {"label": self.label, "field": name, "amount": new - old, "after": new}
        return LoggedChange(
            order=order,
            op=self.op,
            kind=self.record.kind,
            key=self.record.key,
            wording=self.wording,
            owner=self.owner,
            is_reversal=self.is_reversal,
            **what,
        )
