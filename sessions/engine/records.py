"""Records are the frozen things that a scene is made of, and that changes change."""

from typing import Any, ClassVar

from msgspec import Struct, field

from sessions.engine.audience import Audience, Player

TABLE = "table"


class Record(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`key` is unique in the campaign. It is empty until the record enters play."""

    kind: ClassVar[str]
    key: str = ""


class Table(Record, frozen=True, kw_only=True):
    """What the whole campaign shares: its calendar, in minutes, and its house rules."""

    kind = "table"
    key: str = TABLE
    minute: int = 0
    options: dict[str, Any] = field(default_factory=dict)

    def from_now(self, minutes: int | None) -> int | None:
        """When something that lasts so long will end. With no length, it has no end."""
        return minutes and self.minute + minutes


class Prompt(Record, frozen=True, kw_only=True):
    """A question that any of `seats`, or the GM, answers by making `move` on `subject`.

    The answer gets the `carried` choices as well as its own, and joins the `action` that asked.
    """

    kind = "prompt"
    question: str
    move: str
    subject: str
    action: int
    seats: tuple[str, ...] = ()
    carried: dict[str, Any] = field(default_factory=dict)
    optional: bool = False

    @property
    def audience(self) -> Audience:
        return Audience(seats=self.seats)

    def is_put_to(self, player: Player) -> bool:
        return player.key in self.seats if self.seats else player.is_gm
