"""The records for notes and random tables, and finding them by name."""

from typing import TypeVar

from characters.rules.scene import Scene
from characters.rules.sheet import Editable
from gmtools.rules.prep.parsing import MOST_BYTES
from sessions.engine.audience import EVERYONE, GM_ONLY, Audience
from sessions.engine.moves import Guard
from sessions.engine.records import Record
from sessions.engine.refusals import Refusal
from sessions.engine.text import for_search

MOST_BYTES_IN_ALL = 10 * MOST_BYTES


class Note(Record, frozen=True, kw_only=True):
    kind = "note"
    name: str
    text: str
    shown: bool = False

    @property
    def audience(self) -> Audience:
        return EVERYONE if self.shown else GM_ONLY


class RandomTable(Editable, frozen=True, kw_only=True):
    """A random table. Its text is stored as the GM gave it, so that they can edit it as it was."""

    kind = "random-table"
    audience = GM_ONLY
    text: str

    def check(self, scene: Scene) -> None:
        """Refuse a name that is in use, since rows refer to tables by name, or too much text."""
        others = [each for each in sorted_by_name(scene, RandomTable) if each.key != self.key]
        for other in others:
            if normalise(other.name) == normalise(self.name):
                raise Refusal(f"There is a table called {other.name} already.", field="name")
        if sum(len(each.text.encode()) for each in (self, *others)) > MOST_BYTES_IN_ALL:
            raise Refusal("A campaign's tables take at most 20 MB together. Delete one first.")


W = TypeVar("W", Note, RandomTable)


def sorted_by_name(scene: Scene, kind: type[W]) -> list[W]:
    found = (each for each in scene.unowned if isinstance(each, kind))
    return sorted(found, key=lambda each: normalise(each.name))


def has_room_for(kind: type[W], most: int, plural: str) -> Guard:
    reason = f"A campaign holds {most:,} {plural}. Delete one first."
    return lambda scene, table: reason if len(sorted_by_name(scene, kind)) >= most else None


def normalise(name: str) -> str:
    """Return a name as it is looked up: without case, accents or spare spaces."""
    return " ".join(for_search(name).split())


def tables_by_name(scene: Scene) -> dict[str, RandomTable]:
    return {normalise(table.name): table for table in sorted_by_name(scene, RandomTable)}
