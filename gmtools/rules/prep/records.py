"""Notes and random tables."""

from typing import TypeVar

from characters.rules.scene import Scene
from characters.rules.sheet import Editable
from gmtools.rules.prep.parsing import MOST_BYTES
from sessions.engine.audience import EVERYONE, GM_ONLY, Audience
from sessions.engine.records import Record
from sessions.engine.refusals import Refusal
from sessions.engine.text.typed import folded

MOST_BYTES_IN_ALL = 10 * MOST_BYTES


def check_total(size: int) -> None:
    if size > MOST_BYTES_IN_ALL:
        raise Refusal("A campaign's tables take at most 20 MB together. Delete one first.")


class Note(Record, frozen=True, kw_only=True):
    kind = "note"
    name: str
    text: str
    shown: bool = False

    @property
    def audience(self) -> Audience:
        return EVERYONE if self.shown else GM_ONLY


class RandomTable(Editable, frozen=True, kw_only=True):
    """Its `text` is kept as the GM gave it, so that it reads the same when they edit it."""

    kind = "random-table"
    text: str

    @property
    def audience(self) -> Audience:
        return GM_ONLY

    def check(self, scene: Scene) -> None:
        """Rows draw on a table by its name, so no two may share one."""
        others = [each for each in sorted_by_name(scene, RandomTable) if each.key != self.key]
        for other in others:
            if normalise(other.name) == normalise(self.name):
                raise Refusal(f"There is a table called {other.name} already.", field="name")
        check_total(sum(len(each.text.encode()) for each in (self, *others)))


W = TypeVar("W", Note, RandomTable)


def sorted_by_name(scene: Scene, kind: type[W]) -> list[W]:
    found = (each for each in scene.loose if isinstance(each, kind))
    return sorted(found, key=lambda each: normalise(each.name))


def normalise(name: str) -> str:
    """A name as it is looked up: without case, accents or spare spaces."""
    return " ".join(folded(name).split())


def tables_by_name(scene: Scene) -> dict[str, RandomTable]:
    return {normalise(table.name): table for table in sorted_by_name(scene, RandomTable)}
