"""Typed changes to records, each holding what was really applied."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from msgspec import Struct, to_builtins

from sessions.engine.audience import Audience
from sessions.engine.records import Actor, Record


class Op(StrEnum):
    ADD = "add"
    SET = "set"
    CREATE = "create"
    REMOVE = "remove"


class Logged(Struct, frozen=True, omit_defaults=True, kw_only=True):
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

    def logged(self, order: int) -> Logged:
        what: dict[str, Any] = {}
        if self.before is None:
            what["record"] = to_builtins(self.record)
        elif self.op is Op.SET:
            what["fields"] = self.altered()
        if self.op is Op.ADD or self.is_total:
            ((name, (old, new)),) = self.altered().items()
            what |= {"label": self.label, "field": name, "amount": new - old, "after": new}
        return Logged(
            order=order,
            op=self.op,
            kind=self.record.kind,
            key=self.record.key,
            wording=self.wording,
            owner=self.owner,
            is_reversal=self.is_reversal,
            **what,
        )
