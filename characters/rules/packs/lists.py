"""Fitting a pack's lists to one game: the rows that it adds, changes and hides there."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace as with_changes
from itertools import chain, islice
from typing import Any, NamedTuple

from msgspec import UNSET, to_builtins
from msgspec.structs import asdict, replace

from characters.rules.catalogue import OWN, Addition, Brewable
from characters.rules.effects.names import NEW_STAT, SCOPE
from characters.rules.effects.vocabulary import Vocabulary
from characters.rules.homebrew import lists_of
from characters.rules.packs.faults import MOST_FAULTS, Fault, Path, unknown
from characters.rules.packs.foes import profile_of
from characters.rules.packs.forms import CHANGES, ID, ORIGIN, RowForm, has_an_id
from characters.rules.packs.naming import Renaming, effects_in
from characters.rules.packs.schema import MOST_ROWS, Pack, id_from
from characters.rules.packs.shapes import converted
from characters.rules.rows import BREWED, Profile, Skill, Stat
from characters.rules.rulebook import Rulebook
from characters.rules.scene import Scene
from characters.rules.sheet import Row
from sessions.engine.entries import digest
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Origin
from sessions.engine.text import comparable

MOST_WITH_IDS = 100  # Stats or skills, each of which goes on every sheet.
_MOST_SUGGESTIONS = 200
_MOST_STRANGE = 8  # Unknown keys that are noted in one row.


class ListChange(NamedTuple):
    """One of a pack's changes to a list. With no row, it hides the printed one."""

    path: Path
    brewable: Brewable[Any]
    row: Row | None
    replaces: str = ""

    @property
    def addition(self) -> Addition:
        return Addition(self.brewable.catalogue.id, self.row, self.replaces)


class Fit:
    """A pack's lists and foes in one game. `rules` has every built-in add-on, and no pack.

    `own` names the lists that the game was made from, if it is this pack's. They are only checked.
    A fit that `gives_up` reads no more rows once it has more faults than would be shown.
    """

    def __init__(
        self, pack: Pack, rules: Rulebook, own: Collection[str] = (), *, gives_up: bool = False
    ) -> None:
        self.pack, self.rules, self._own, self._gives_up = pack, rules, own, gives_up
        self.lists = {each.key: each for each in lists_of(rules.ruleset, rules.addons)}
        self.faults: list[Fault] = []  # Each leaves its row out.
        self.absent: list[Fault] = []  # What this game has no place for, though another may.
        self._entries: list[ListChange] = []
        self.scene = Scene(rules)
        for key, names in pack.hide.items():
            if brewable := self._list_called(key, ("hide", key)):
                self._hide(brewable, names)
        # Stats and skills come first, because the other lists' forms offer them.
        for kind in (Stat, Skill):
            for key in pack.lists.keys() & self._keys_of(kind):
                self._read_list(key)
        for key in pack.lists:
            if key not in self._keys_of(Stat) | self._keys_of(Skill):
                self._read_list(key)
        numbers = list(rules.ruleset.numbers) if pack.ruleset or pack.game else []
        self.vocabulary = Vocabulary(self._ids_of(Stat), self._ids_of(Skill), numbers)
        self.written = [each for each in self._entries if self._knows_names(each.row, each.path)]
        self.renaming = Renaming(self._slugs_of(Stat), self._slugs_of(Skill))
        self.entries = [self._scoped(each) for each in self.written if each.path[0] not in own]
        self.foes = list(self._foes())

    @property
    def _has_given_up(self) -> bool:
        return self._gives_up and len(self.faults) > MOST_FAULTS

    def _lacks(self, path: Path, what: str, known: Collection[str], name: str = "") -> None:
        """Note what the game has no place for. Suggestions are slow, so only the first get one."""
        near = known if len(self.absent) < _MOST_SUGGESTIONS else ()
        self.absent.append(unknown(path, what, name or str(path[-1]), near))

    def _foes(self) -> Iterator[Profile]:
        for at, foe in enumerate(self.pack.foes):
            page = profile_of(foe, self.rules.ruleset, ("foes", at), self.faults, self.absent)
            if self._knows_names(foe, ("foes", at)) and page:
                yield self.renaming.applied_to(page)

    def _knows_names(self, row: object, path: Path) -> bool:
        """Return whether the game has all that a row's effects name. If not, add the faults."""
        if self._has_given_up:
            return False
        found = (self.vocabulary.unknown_in(part, at) for at, part in effects_in(row, path))
        faults = [Fault(*each) for each in islice(chain.from_iterable(found), MOST_FAULTS + 1)]
        self.faults += faults
        return not faults

    def _keys_of(self, kind: type[Row]) -> set[str]:
        return {key for key, it in self.lists.items() if isinstance(it.catalogue.blank, kind)}

    def _list_called(self, key: str, path: Path) -> Brewable[Any] | None:
        if key not in self.lists:
            self._lacks(path, "list", self.lists)
        return self.lists.get(key)

    def _printed(self, brewable: Brewable[Any], name: str, path: Path) -> Row | None:
        """Return the built-in row that the pack changes or hides, which it may do once."""
        rows: dict[str, Row] = {row.name: row for row in brewable.catalogue.rows}
        if brewable.key in self._own:
            self.faults.append(Fault(path, "This list is the game's own. Edit its rows instead."))
        elif name not in rows:
            self._lacks(path, "printed row", rows, name)
        elif any(it.replaces == name and it.brewable is brewable for it in self._entries):
            self.faults.append(Fault(path, f"The pack changes or hides {name} twice."))
        else:
            return rows[name]
        return None

    def _hide(self, brewable: Brewable[Any], names: Collection[str]) -> None:
        for at, name in enumerate(names):
            path = ("hide", brewable.key, at)
            if (row := self._printed(brewable, name, path)) and brewable.needs(row):
                self.faults.append(Fault(path, f"The rules need {name}. It can only be changed."))
            elif row:
                self._entries.append(ListChange(path, brewable, None, name))

    def _read_list(self, key: str) -> None:
        if not (brewable := self._list_called(key, (key,))):
            return
        rows = converted(self.pack.lists[key], list[dict[str, Any]], (key,), self.faults) or []
        form, is_named = RowForm.of(brewable, self.scene), has_an_id(brewable.catalogue.blank)
        if len(rows) > (most := MOST_WITH_IDS if is_named else MOST_ROWS):
            self.faults.append(Fault((key, most), f"A pack has at most {most:,} of these."))
            return
        taken: set[tuple[str, str]] = set()
        for at, written in enumerate(rows):
            if self._has_given_up:
                return
            if entry := self._read_entry(form, written, (key, at)):
                faults = list(_clashes(entry, taken))
                self.faults += faults
                self._entries += [] if faults else [entry]
        if is_named and key not in self._own:
            additions = [each.addition for each in self._entries]
            basics = with_changes(self.rules.basics, additions=additions)
            self.scene = Scene(with_changes(self.rules, basics=basics))

    def _read_entry(
        self, form: RowForm, written: Mapping[str, Any], path: Path
    ) -> ListChange | None:
        brewable, replaces = form.brewable, written.get(CHANGES)
        if isinstance(replaces, str):
            if not (printed := self._printed(brewable, replaces, (*path, CHANGES))):
                return None
            form = RowForm.of(brewable, self.scene, printed)
        elif brewable.is_closed:
            names = ", ".join(row.name for row in brewable.catalogue.rows[:3])
            closed = f"This list takes no new rows. Say which one this “changes”: {names}…"
            self.faults.append(Fault(path, closed))
            return None
        lacking = [key for key in form.types if key not in written]
        for key in islice((each for each in written if each not in form.types), _MOST_STRANGE):
            self._lacks((*path, key), "key", lacking)
        row = self._read_row(form, written, path)
        return ListChange(path, brewable, row, replaces or "") if row else None

    def _read_row(self, form: RowForm, written: Mapping[str, Any], path: Path) -> Row | None:
        if not (typed := converted(form.tidied(written), form.struct, path, self.faults)):
            return None
        given = {key: value for key, value in asdict(typed).items() if value is not UNSET}
        replaces, own_id, _ = given.pop(CHANGES, ""), given.pop(ID, ""), given.pop(ORIGIN, "")
        effects, catalogue = given.pop("effects", None), form.brewable.catalogue
        values = form.opening | to_builtins(given) | {"origin": Origin.PACK}
        if not replaces:
            values |= self._marks(form.brewable, own_id, values["name"])
        elif effects is None and values["name"] != replaces:
            effects = catalogue.effects.get(form.row.printed_as)
        faults = [it._replace(path=(*path, *it.path)) for it in form.faults_in(values)]
        row: Row | None = None if faults else converted(values, type(form.row), path, faults)
        if row:
            faults += self._refused(row := replace(row, effects=effects), path)
        self.faults += faults
        return None if faults else row

    def _marks(self, brewable: Brewable[Any], own_id: str, name: str) -> dict[str, str]:
        """Return the fields that make a new row the pack's. A plain id is scoped later."""
        catalogue, marks = brewable.catalogue, {"pack": self.pack.module_id}
        if has_an_id(catalogue.blank):
            marks[catalogue.known_by] = own_id or id_from(name)
        elif hasattr(catalogue.blank, catalogue.known_by):
            marks[catalogue.known_by] = self._slug(brewable, comparable(name))
        return marks

    def _slug(self, brewable: Brewable[Any], name: str) -> str:
        own = digest([self.pack.id, brewable.key, name])
        if isinstance(brewable.catalogue.blank, Stat):
            return f"{NEW_STAT}{name[:14].strip('-')}{SCOPE}{own[:6]}"
        return BREWED + own[:16]

    def _refused(self, row: Row, path: Path) -> Iterator[Fault]:
        try:
            row.check(self.scene)
        except Refusal as refusal:
            yield Fault((*path, refusal.field) if refusal.field else path, str(refusal))

    def _new(self, kind: type[Row]) -> list[ListChange]:
        return [it for it in self._entries if isinstance(it.row, kind) and not it.replaces]

    def _ids_of(self, kind: type[Stat | Skill]) -> list[str]:
        """Return the ids that effects may name. A pack for every game has only its own."""
        ruleset, own = self.rules.ruleset, [it.row.mark for it in self._new(kind) if it.row]
        if not (self.pack.ruleset or self.pack.game):
            key = "stats" if kind is Stat else "skills"
            return own if key in self.lists else _written_ids(self.pack.lists.get(key))
        printed = ruleset.stats if kind is Stat else ruleset.skills.rows
        return list(dict.fromkeys([*(row.id for row in printed), *own]))

    def _slugs_of(self, kind: type[Row]) -> dict[str, str]:
        new = (it for it in self._new(kind) if it.path[0] not in self._own)
        return {it.row.mark: self._slug(it.brewable, it.row.mark) for it in new if it.row}

    def _scoped(self, entry: ListChange) -> ListChange:
        row = self.renaming.applied_to(entry.row)
        if row and has_an_id(row) and not entry.replaces:
            row = replace(row, slug=self._slug(entry.brewable, row.mark))
        return entry._replace(row=row)


def _written_ids(rows: object) -> list[str]:
    """Return the ids in a list that the game lacks. A bonus to one of them does nothing there."""
    tables = [each for each in rows if isinstance(each, dict)] if isinstance(rows, list) else []
    return [str(each.get(ID) or id_from(str(each.get("name")))) for each in tables]


def _clashes(entry: ListChange, taken: set[tuple[str, str]]) -> Iterator[Fault]:
    """Yield a fault if a row's name or id is in use, and add them to those that are."""
    row, name = entry.row, (*entry.path, "name")
    assert row, "Only a hidden row has none."
    if row.name == OWN:
        yield Fault(name, f"“{OWN}” is what pickers call “Write your own”. Try “Own”.")
    elif ("name", comparable(row.name)) in taken:
        yield Fault(name, f"This list has {row.name} twice. Rename one.")
    elif has_an_id(row) and (not row.mark or (ID, row.mark) in taken):
        yield Fault((*entry.path, ID), f"{row.name} needs an “id” that no other row has.")
    elif entry.replaces not in ("", row.name):
        others = (it.name for it in entry.brewable.catalogue.rows if it.name != entry.replaces)
        if comparable(row.name) in map(comparable, others):
            yield Fault(name, f"The printed list already has {row.name}.")
    taken |= {("name", comparable(row.name)), (ID, row.mark)}
