"""An action as the log has it now: its entries, and the marks that they bear."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sessions.engine.log.bodies import Mark
from sessions.models import Entry


@dataclass(frozen=True)
class Action:
    """`marks` holds those of every entry, by its `seq`."""

    entries: Sequence[Entry]
    marks: Mapping[int, set[Mark]]

    @classmethod
    def of(cls, entry: Entry) -> "Action":
        entries = entry.whole_action()
        return cls(entries, entry.campaign.marks_on(entries))

    @property
    def opening(self) -> Entry:
        return self.entries[0]

    @property
    def is_overruled(self) -> bool:
        return any(Mark.OVERRULED in each for each in self.marks.values())

    def onward_from(self, first: Entry) -> list[Entry]:
        """That entry and its sequels, but for any that are undone."""
        onward = (entry for entry in self.entries if _is_about(entry) >= first.seq)
        return [entry for entry in onward if Mark.UNDONE not in self.marks[entry.seq]]


def _is_about(entry: Entry) -> int:
    """A reveal is a sequel of what it reveals, however late it came."""
    return entry.content.disclosure.seq if entry.content.disclosure else entry.seq
