"""Content to pick from, read from TOML and checked on load, with room to write one's own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from dataclasses import replace as with_changes
from importlib.resources import files
from typing import Any, Generic

from msgspec import convert, to_builtins, toml
from msgspec.structs import replace

from characters.rules.scene import Play, Scene
from characters.rules.sheet import R, Row, Sheet
from sessions.engine.inputs import Choice, Choices, Option, filled
from sessions.engine.refusals import Refusal

OWN = "own"


def read_content(package: str, name: str) -> dict[str, Any]:
    return toml.decode(files(package).joinpath(name).read_bytes(), type=dict[str, Any])


@dataclass(frozen=True)
class Catalogue(Generic[R]):
    """`blank` is what writing one's own starts from."""

    blank: R
    rows: Sequence[R]

    @classmethod
    def load(cls, blank: R, package: str, name: str) -> "Catalogue[R]":
        """Read the file's `[[rows]]`. Each has the file's `origin` unless it names another."""
        content = read_content(package, name)
        shared = {"origin": content["origin"]}
        return cls(blank, [convert(shared | row, type(blank)) for row in content["rows"]])

    def picker(
        self,
        scene: Scene,
        name: str,
        label: str,
        *,
        owner: str | None = None,
        note: Callable[[R], str] = lambda row: row.text,
    ) -> Choice:
        """A choice among the rows. One's own is written in inputs named `<name>_<field>`."""
        blank = replace(self.blank, owner=owner)
        own = filled(blank.inputs(scene), to_builtins(blank))
        own = [with_changes(each, name=f"{name}_{each.name}") for each in own]
        listed = [
            Option(row.name, row.name, f"{note(row)} ({row.origin.label})".strip())
            for row in self.rows
        ]
        options = [*listed, Option(OWN, "Write your own", inputs=own)]
        allowed = (row.name for row in self.rows if _is_allowed(scene, replace(row, owner=owner)))
        return Choice(name, label, options=options, initial=next(allowed, OWN))

    def picked(self, choices: Choices, name: str) -> R:
        if choices[name] != OWN:
            return next(row for row in self.rows if row.name == choices[name])
        prefix = f"{name}_"
        written = {k.removeprefix(prefix): v for k, v in choices.items() if k.startswith(prefix)}
        return convert(to_builtins(self.blank) | written, type(self.blank))

    def checked(self, scene: Scene, choices: Choices, name: str, owner: str | None = None) -> R:
        """The pick, made out to its owner, unless the rules refuse it to them."""
        row = replace(self.picked(choices, name), owner=owner)
        try:
            need_room(scene, owner)
            row.check(scene)
        except Refusal as refusal:
            written = choices[name] == OWN and refusal.field
            refusal.field = f"{name}_{refusal.field}" if written else name
            raise
        return row


def _is_allowed(scene: Scene, row: Row) -> bool:
    try:
        row.check(scene)
    except Refusal:
        return False
    return True


def need_room(scene: Scene, owner: str | None) -> None:
    if owner and len(scene.sheets[owner].rows) >= Sheet.MOST_ROWS:
        raise Refusal(f"A sheet holds {Sheet.MOST_ROWS} things. Remove one first.")


def give(play: Play, row: R, *, to: str | None = None, quietly: bool = False) -> R:
    """Put a copy of the row on a sheet: that of `to`, or else of the row's owner."""
    wording = "" if quietly else f"Gains {row.name}"
    return play.create(replace(row, owner=to or row.owner), wording)
