"""What an exported campaign holds besides its log. docs/formats.md describes it."""

from datetime import datetime
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct, ValidationError, convert

from characters import scenes
from sessions.engine.records import KINDS, Record
from sessions.engine.refusals import Refusal
from sessions.models import LONGEST_NAME
from sessions.storage.stores import Store, prompts

T = TypeVar("T")

_ONE_LINE = r"\A[^\x00-\x1f\x7f-\x9f]*\Z"

Key = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9-]{1,16}\Z")]
# One line with no control codes, since a command prints it.
Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME, pattern=_ONE_LINE)]
Minute = Annotated[int, Meta(ge=0, lt=2**50)]

NEWER = "which this gmtools does not have. Use a newer gmtools."


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    ruleset: str
    addons: list[str]
    options: dict[str, Any]
    minute: Minute


class Place(Struct, frozen=True, forbid_unknown_fields=True):
    """A seat, with nothing that would let anyone into it."""

    key: Key
    name: Name
    is_gm: bool
    retired: bool


class Evening(Struct, frozen=True, forbid_unknown_fields=True):
    """A game session. The secrets of one that has ended are in the log."""

    number: int
    ended_at: Annotated[datetime, Meta(tz=True)] | None
    loose_ends: list[str]
    recap: str


class Button(Struct, frozen=True, forbid_unknown_fields=True):
    """A saved roll. Its notation is read when it is pressed."""

    key: Key
    seat: Key
    notation: Annotated[str, Meta(min_length=1, max_length=10_000)]


class Cover(Struct, frozen=True):
    campaign: Setup
    seats: list[Place]
    sessions: list[Evening]
    saved_rolls: list[Button]
    records: dict[str, list[dict[str, Any]]]


def stores() -> list[Store[Any]]:
    return [*scenes.STORES.values(), prompts]


def shaped(value: Any, shape: type[T], where: str = "") -> T:
    """`where` is the value's path in the file."""
    try:
        return convert(value, shape)
    except ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        if "matching regex" in cause:
            cause = "a name or a key holds a character that it may not"
        place = (where + path.removesuffix("`")).lstrip(".") or "the top"
        raise changed(f"{cause[:200]}, at {place}") from error


def records_in(by_kind: dict[str, list[dict[str, Any]]], where: str) -> list[Record]:
    kept = {store.record.kind for store in stores()}
    found: dict[str, Record] = {}
    for kind, listed in by_kind.items():
        if kind not in kept:
            raise Refusal(f"It holds records of the kind “{kind[:40]}”, {NEWER}")
        for place, values in enumerate(listed):
            path = f"{where}.{kind}[{place}]"
            record = shaped(values, KINDS[kind], path)
            if found.setdefault(shaped(record.key, Key, f"{path}.key"), record) is not record:
                raise changed(f"two records have the key {record.key}")
    return list(found.values())


def changed(how: str) -> Refusal:
    return Refusal(f"The file has been changed: {how}.")
