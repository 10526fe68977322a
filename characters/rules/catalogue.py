"""Content to pick from, read from TOML and checked on load, with room to write one's own."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from dataclasses import replace as with_changes
from importlib.resources import files
from itertools import zip_longest
from pathlib import PurePath
from typing import Any, Generic, Self

from msgspec import convert, field, to_builtins, toml
from msgspec.structs import replace

from characters.rules.rows import BREWED
from characters.rules.sheet import AnyPlay, AnyScene, Editable, R, Row, Sheet
from sessions.engine.audience import GM_ONLY, Audience
from sessions.engine.dice import Dice
from sessions.engine.inputs import Choice, Choices, Input, Option, filled
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Origin
from sessions.engine.text.typed import same_name

OWN = "own"


def read_content(package: str, name: str) -> dict[str, Any]:
    return toml.decode(files(package).joinpath(name).read_bytes(), type=dict[str, Any])


class Brew(Editable, frozen=True, kw_only=True):
    """It `replaces` the printed row of that name or, with none, is a new row.

    `written` holds the fields that the GM filled in. One that only hides a row has none.
    """

    kind = "brew"
    catalogue: str
    replaces: str = ""
    written: dict[str, Any] = field(default_factory=dict)
    hidden: bool = False

    @property
    def audience(self) -> Audience:
        return GM_ONLY

    @property
    def place(self) -> str:
        """What its row is known by in the list, whatever it is renamed."""
        return self.replaces or self.key

    def over(self, row: R) -> R:
        if not self.written:
            return row
        ours = {"name": self.name, "origin": Origin.TABLE}
        return convert(to_builtins(row) | self.written | ours, type(row))

    def check(self, scene: AnyScene) -> None:
        for other in brews_of(scene, self.catalogue):
            if other.key == self.key:
                continue
            if self.replaces and other.replaces == self.replaces:
                raise Refusal(f"{self.replaces} has been changed or hidden again since.")
            if same_name(other.name, self.name):
                raise Refusal(f"This list already has {other.name}.", field="name")


def brews_of(scene: AnyScene, catalogue: str) -> list[Brew]:
    return [each for each in scene.loose if isinstance(each, Brew) and each.catalogue == catalogue]


@dataclass(frozen=True)
class Catalogue(Generic[R]):
    """`rows` are as printed, and `rows_in` a scene are as its GM has them.

    `blank` is what writing one's own starts from. Brews find the list by its `id`. If rules tell
    its rows apart by a field, they are `known_by` that, and a brewed row gets a value of its own.
    """

    blank: R
    rows: Sequence[R]
    id: str = ""
    known_by: str = "slug"
    admits: Callable[[R], bool] = lambda row: True

    @classmethod
    def load(cls, blank: R, package: str, name: str, known_by: str = "slug") -> "Catalogue[R]":
        """Read the file's `[[rows]]`. Each has what is set above them, such as the `origin`."""
        content = read_content(package, name)
        shared = {key: value for key, value in content.items() if key != "rows"}
        rows = [convert(shared | row, type(blank)) for row in content["rows"]]
        return cls(blank, rows, f"{package.rpartition('.')[2]}.{PurePath(name).stem}", known_by)

    def where(self, wanted: Callable[[R], bool], blank: R | None = None) -> Self:
        """Part of the list, which a campaign's changes to the whole still reach."""
        return with_changes(
            self, blank=blank or self.blank, admits=lambda row: self.admits(row) and wanted(row)
        )

    def row_of(self, brew: Brew) -> R:
        if printed := next((row for row in self.rows if row.name == brew.replaces), None):
            return brew.over(printed)
        mark = {self.known_by: BREWED + brew.key} if hasattr(self.blank, self.known_by) else {}
        return brew.over(replace(self.blank, **mark))

    def by_place(self, scene: AnyScene) -> dict[str, R]:
        """The campaign's rows. A printed one keeps its place, which is its printed name."""
        rows = {row.name: row for row in self.rows}
        for brew in brews_of(scene, self.id):
            if brew.hidden:
                rows.pop(brew.place, None)
            else:
                rows[brew.place] = self.row_of(brew)
        return rows

    def rows_in(self, scene: AnyScene) -> list[R]:
        return [row for row in self.by_place(scene).values() if self.admits(row)]

    def by_name(self, scene: AnyScene) -> dict[str, R]:
        return {row.name: row for row in self.rows_in(scene)}

    def runner_up(self, scene: AnyScene) -> str:
        """What a form's second picker opens on, so as to differ from its first."""
        rows = self.rows_in(scene)
        return rows[1].name if len(rows) > 1 else OWN

    def picker(
        self,
        scene: AnyScene,
        name: str,
        label: str,
        *,
        owner: str | None = None,
        note: Callable[[R], str] = lambda row: row.text,
    ) -> Choice:
        """A choice among the rows that the rules allow.

        One's own is written in inputs named `<name>_<field>`.
        """
        blank, rows = replace(self.blank, owner=owner), self.rows_in(scene)
        bars = {row.name: _bar_to(scene, replace(row, owner=owner)) for row in rows}
        own = prefixed(name, filled(blank.inputs(scene), to_builtins(blank)))
        listed = [
            Option(row.name, row.name, f"{note(row)} ({row.origin.label})".strip())
            for row in rows
            if not bars[row.name]
        ]
        options = [*listed, Option(OWN, "Write your own", inputs=own)]
        return Choice(name, label, options=options, initial=options[0].value, why_not=bars.get)

    def picked(self, scene: AnyScene, choices: Choices, name: str) -> R:
        if choices[name] == OWN:
            return convert(to_builtins(self.blank) | unprefixed(name, choices), type(self.blank))
        rows = self.by_name(scene)
        need_on_offer([choices[name]], rows, field=name)
        return rows[choices[name]]

    def checked(self, scene: AnyScene, choices: Choices, name: str, owner: str | None = None) -> R:
        """The pick, made out to its owner, unless the rules refuse it to them."""
        row = replace(self.picked(scene, choices, name), owner=owner)
        try:
            need_room(scene, owner)
            row.check(scene)
        except Refusal as refusal:
            written = choices[name] == OWN and refusal.field
            refusal.field = f"{name}_{refusal.field}" if written else name
            raise
        return row


@dataclass(frozen=True)
class Brewable(Generic[R]):
    """A list that the GM may change. `one` is what a row is called, with its article.

    The rules roll the `needed` rows by their slugs, so those cannot be hidden. The form is the
    row's own, `without` some inputs and with others `besides`.
    """

    catalogue: Catalogue[R]
    title: str
    one: str
    _: KW_ONLY
    needed: Collection[str] = ()
    without: Collection[str] = ()
    besides: Sequence[Input] = ()

    def inputs(self, scene: AnyScene, row: R) -> list[Input]:
        asked = [each for each in row.inputs(scene) if each.name not in self.without]
        asked += self.besides
        # An input that needs an answer opens on its own default, if the row has none.
        unset = {each.name for each in asked if each.required and getattr(row, each.name) == ""}
        return filled(asked, {k: v for k, v in to_builtins(row).items() if k not in unset})

    def spare(self, scene: AnyScene) -> dict[str, R]:
        """The rows that could be hidden, by place."""
        rows = self.catalogue.by_place(scene)
        return {place: row for place, row in rows.items() if row.mark not in self.needed}


def prefixed(prefix: str, inputs: Iterable[Input]) -> list[Input]:
    return [with_changes(each, name=f"{prefix}_{each.name}") for each in inputs]


def unprefixed(prefix: str, choices: Choices) -> dict[str, Any]:
    start = f"{prefix}_"
    return {k.removeprefix(start): v for k, v in choices.items() if k.startswith(start)}


def name_picked(choices: Choices, name: str) -> str:
    """What a picker was answered with, even if that has left the list since."""
    return str(choices[f"{name}_name"] if choices[name] == OWN else choices[name])


def need_on_offer(names: Iterable[str], offered: Collection[str], *, field: str) -> None:
    """A draft keeps the names that it chose, and the list may have changed since."""
    if gone := next((name for name in names if name not in offered), None):
        raise Refusal(f"{gone} is no longer on offer. Choose again.", field=field)


def sample(dice: Dice, names: Iterable[str], count: int) -> list[str]:
    """So many different names, or all that there are."""
    left = list(names)
    return dice.sample(left, min(count, len(left)))


def drawn(dice: Dice, rows: Sequence[Row], *pickers: str) -> dict[str, str]:
    """A different row for each picker. Those that the rows do not stretch to are left blank."""
    names = sample(dice, (row.name for row in rows), len(pickers))
    return dict(zip_longest(pickers, names, fillvalue=""))


def is_allowed(scene: AnyScene, row: Row) -> bool:
    return not _bar_to(scene, row)


def _bar_to(scene: AnyScene, row: Row) -> str | None:
    try:
        row.check(scene)
    except Refusal as refusal:
        return str(refusal)
    return None


def need_room(scene: AnyScene, owner: str | None) -> None:
    if owner and len(scene.sheets[owner].rows) >= Sheet.MOST_ROWS:
        raise Refusal(f"A sheet holds {Sheet.MOST_ROWS} things. Remove one first.")


def give(play: AnyPlay, row: R, *, to: str | None = None, quietly: bool = False) -> R:
    """Put a copy of the row on a sheet: that of `to`, or else of the row's owner."""
    wording = "" if quietly else f"Gains {row.name}"
    return play.create(replace(row, owner=to or row.owner), wording)
