"""Lists of content to pick from, such as gear. They are read from TOML, and take homebrew."""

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
from sessions.engine.audience import GM_ONLY
from sessions.engine.dice import Dice
from sessions.engine.inputs import Choice, Choices, Input, Option, with_initial
from sessions.engine.moves import InputsFor
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Origin
from sessions.engine.text import same_name

OWN = "own"  # The value of a picker's “Write your own” option.


def read_content(package: str, name: str) -> dict[str, Any]:
    return toml.decode(files(package).joinpath(name).read_bytes(), type=dict[str, Any])


class Brew(Editable, frozen=True, kw_only=True):
    """A piece of homebrew: the GM's change to one row of a catalogue, or a new row."""

    kind = "brew"
    audience = GM_ONLY
    catalogue: str  # The catalogue's id.
    replaces: str = ""  # The name of the printed row that it changes. It is empty for a new row.
    written: dict[str, Any] = field(default_factory=dict)  # The fields that the GM filled in.
    hidden: bool = False

    @property
    def place(self) -> str:
        """Return the row's id in the list, which stays the same when the row is renamed."""
        return self.replaces or self.key

    def applied_to(self, row: R) -> R:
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
    return [it for it in scene.unowned if isinstance(it, Brew) and it.catalogue == catalogue]


@dataclass(frozen=True)
class Catalogue(Generic[R]):
    """A list of rows to pick from. Use `rows_in(scene)` to include a campaign's homebrew."""

    blank: R  # The row that writing one's own starts from.
    rows: Sequence[R]  # The rows as printed.
    id: str = ""  # Each `Brew` stores this. A catalogue with no id takes no homebrew.
    known_by: str = "slug"  # The field by which rules tell rows apart. A new row gets its own.
    admits: Callable[[R], bool] = lambda row: True  # The filter that `where` sets.

    @classmethod
    def load(cls, blank: R, package: str, name: str, known_by: str = "slug") -> "Catalogue[R]":
        """Read a file's `[[rows]]`. Keys at the top of the file apply to every row."""
        content = read_content(package, name)
        shared = {key: value for key, value in content.items() if key != "rows"}
        rows = [convert(shared | row, type(blank)) for row in content["rows"]]
        return cls(blank, rows, f"{package.rpartition('.')[2]}.{PurePath(name).stem}", known_by)

    def where(self, wanted: Callable[[R], bool], blank: R | None = None) -> Self:
        """Return part of the list. Homebrew for the whole list applies to it too."""
        return with_changes(
            self, blank=blank or self.blank, admits=lambda row: self.admits(row) and wanted(row)
        )

    def row_of(self, brew: Brew) -> R:
        if printed := next((row for row in self.rows if row.name == brew.replaces), None):
            return brew.applied_to(printed)
        mark = {self.known_by: BREWED + brew.key} if hasattr(self.blank, self.known_by) else {}
        return brew.applied_to(replace(self.blank, **mark))

    def by_place(self, scene: AnyScene) -> dict[str, R]:
        """Return the campaign's rows by `Brew.place`, which is a printed row's printed name."""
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

    def second_choice(self, scene: AnyScene) -> str:
        """Return the initial value for a form's second picker, which differs from the first's."""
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
        """Return an input that offers the rows that the rules allow, and “Write your own”.

        A row of one's own is typed into inputs named `<name>_<field>`.
        """
        blank, rows = replace(self.blank, owner=owner), self.rows_in(scene)
        reasons = {row.name: why_not_allowed(scene, replace(row, owner=owner)) for row in rows}
        own = prefixed(name, with_initial(blank.inputs(scene), to_builtins(blank)))
        homebrew = {Origin.TABLE: f" ({Origin.TABLE.label})"}
        listed = [
            Option(row.name, row.name, (note(row) + homebrew.get(row.origin, "")).strip())
            for row in rows
            if not reasons[row.name]
        ]
        options = [*listed, Option(OWN, "Write your own", inputs=own)]
        return Choice(name, label, options=options, initial=options[0].value, why_not=reasons.get)

    def form(self, name: str, label: str) -> InputsFor:
        """Return the `inputs` of a move in which a character picks a row for their own sheet."""
        return lambda scene, character: [self.picker(scene, name, label, owner=character.key)]

    def picked(self, scene: AnyScene, choices: Choices, name: str) -> R:
        """Return the row that was chosen, or written, in the picker called `name`."""
        if choices[name] == OWN:
            return convert(to_builtins(self.blank) | unprefixed(name, choices), type(self.blank))
        rows = self.by_name(scene)
        require_on_offer([choices[name]], rows, field=name)
        return rows[choices[name]]

    def checked(self, scene: AnyScene, choices: Choices, name: str, owner: str | None = None) -> R:
        """Return the picked row with its owner set, or raise a refusal if they cannot have it."""
        row = replace(self.picked(scene, choices, name), owner=owner)
        try:
            require_room(scene, owner)
            row.check(scene)
        except Refusal as refusal:
            written = choices[name] == OWN and refusal.field
            refusal.field = f"{name}_{refusal.field}" if written else name
            raise
        return row


@dataclass(frozen=True)
class Brewable(Generic[R]):
    """A catalogue that the GM may change on the homebrew screen."""

    catalogue: Catalogue[R]
    title: str
    one: str  # What one row is called, with its article: "a power".
    _: KW_ONLY
    needed: Collection[str] = ()  # The slugs of rows that the rules roll. They cannot be hidden.
    without: Collection[str] = ()  # The names of the row's own inputs that the form leaves out.
    besides: Sequence[Input] = ()  # The inputs that the form adds.


def prefixed(prefix: str, inputs: Iterable[Input]) -> list[Input]:
    return [with_changes(each, name=f"{prefix}_{each.name}") for each in inputs]


def unprefixed(prefix: str, choices: Choices) -> dict[str, Any]:
    start = f"{prefix}_"
    return {k.removeprefix(start): v for k, v in choices.items() if k.startswith(start)}


def name_picked(choices: Choices, name: str) -> str:
    """Return the name that a picker was answered with, even if that row has since left the list."""
    return str(choices[f"{name}_name"] if choices[name] == OWN else choices[name])


def require_on_offer(names: Iterable[str], offered: Collection[str], *, field: str) -> None:
    """Raise a refusal if a name has left the list since a draft chose it."""
    if gone := next((name for name in names if name not in offered), None):
        raise Refusal(f"{gone} is no longer on offer. Choose again.", field=field)


def sample(dice: Dice, names: Iterable[str], count: int) -> list[str]:
    """Roll `count` different names, or all of them if there are fewer."""
    left = list(names)
    return dice.sample(left, min(count, len(left)))


def roll_pickers(dice: Dice, rows: Sequence[Row], *pickers: str) -> dict[str, str]:
    """Roll a different row for each picker. If the rows run out, the other pickers are blank."""
    names = sample(dice, (row.name for row in rows), len(pickers))
    return dict(zip_longest(pickers, names, fillvalue=""))


def why_not_allowed(scene: AnyScene, row: Row) -> str | None:
    """Return the reason why the row fails its check, or None if it passes."""
    try:
        row.check(scene)
    except Refusal as refusal:
        return str(refusal)
    return None


def require_room(scene: AnyScene, owner: str | None) -> None:
    """Raise a refusal if the owner's sheet has no room for another row."""
    if owner and len(scene.sheets[owner].rows) >= Sheet.MOST_ROWS:
        raise Refusal(f"A sheet holds {Sheet.MOST_ROWS} things. Remove one first.")


def give(play: AnyPlay, row: R, *, to: str | None = None, quietly: bool = False) -> R:
    """Put a copy of the row on the sheet of `to` or, by default, of the row's owner."""
    wording = "" if quietly else f"Gains {row.name}"
    return play.create(replace(row, owner=to or row.owner), wording)
