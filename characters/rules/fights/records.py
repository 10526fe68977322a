"""What a scene holds of a fight."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from msgspec import field

from characters.rules.derived import Modifier
from characters.rules.sheet import Row, Sheet
from sessions.engine.audience import EVERYONE, GM_ONLY, Audience
from sessions.engine.records import Record
from sessions.engine.refusals import Refusal

if TYPE_CHECKING:
    from characters.rules.scene import Scene


class Fight(Record, frozen=True, kw_only=True):
    """`order` is frozen for the round, and `turn` is a place in it. Round 0 is before the first.

    Whoever leaves keeps their place until the round ends, so that leaving never moves the turn.
    """

    kind = "fight"
    round: int = 0
    order: tuple[str, ...] = ()
    turn: int = 0
    turns_taken: int = 0

    def loose_end(self, scene: Any) -> str:
        return f"A fight is in round {max(1, self.round)}"


class Bookkeeping(Row, frozen=True, kw_only=True):
    """A row that only the rules touch."""

    @property
    def is_fixed(self) -> bool:
        return True

    def inputs(self, scene: "Scene") -> tuple[()]:
        return ()


class Place(Bookkeeping, frozen=True, kw_only=True):
    """Its owner is in the fight."""

    kind = "place"
    signed = ("initiative",)
    initiative: int = 0

    def check(self, scene: "Scene") -> None:
        if len((sheet := scene.sheet_of(self)).all(Place)) > 1:
            raise Refusal(f"{sheet.name} has joined the fight again since.")


class Profile(Bookkeeping, frozen=True, kw_only=True):
    """A foe's numbers or, with no owner, a page of the bestiary.

    `damage` is dice notation, and `numbers` holds whatever else the ruleset asks of a foe.
    """

    kind = "profile"
    hp: int = 6
    damage: str = "1d6"
    numbers: dict[str, Any] = field(default_factory=dict)

    @property
    def audience(self) -> Audience:
        return EVERYONE if self.owner else GM_ONLY


def numbers_of(sheet: Sheet) -> Mapping[str, Any]:
    """Return what the sheet's profile states, which is nothing if it has no profile."""
    return profiles[0].numbers if (profiles := sheet.all(Profile)) else {}


def stated(sheet: Sheet, name: str, label: str | None = None) -> tuple[Modifier, ...]:
    """Return a number from the sheet's profile as the parts of a sum: that one, or none."""
    amount = numbers_of(sheet).get(name)
    return () if amount is None else (Modifier(name if label is None else label, amount),)
