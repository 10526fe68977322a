"""Typed changes to records, each holding what was really applied."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from msgspec import to_builtins

from sessions.engine.audience import Audience
from sessions.engine.records import Record


class Op(StrEnum):
    ADD = "add"
    SET = "set"
    CREATE = "create"
    REMOVE = "remove"


@dataclass(frozen=True)
class Change:
    """`record` as the change leaves it or, when removed, as it was.

    A change with no `wording` is bookkeeping: stored, but not shown.
    """

    op: Op
    record: Record
    wording: str
    audience: Audience
    before: Record | None = None

    def altered(self) -> dict[str, tuple[Any, Any]]:
        """The old and new value of each field that an add or a set changed."""
        old, new = to_builtins(self.before), to_builtins(self.record)
        return {name: (old[name], new[name]) for name in new if old[name] != new[name]}

    def logged(self) -> dict[str, Any]:
        """The change as an entry stores it: enough to reverse it."""
        what = {
            "op": self.op.value,
            "kind": self.record.kind,
            "key": self.record.key,
            "wording": self.wording,
        }
        if self.before is None:
            return what | {"record": to_builtins(self.record)}
        if self.op is Op.ADD:
            ((name, (old, new)),) = self.altered().items()
            return what | {"field": name, "amount": new - old, "after": new}
        return what | {"fields": self.altered()}
