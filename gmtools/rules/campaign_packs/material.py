"""Putting a pack's tables, foes and notes among the GM's own, and keeping them up to date.

They are ordinary records. `AddedPack.given` lists them with their digests, so one that the GM has
edited or deleted is known, and is left as the GM has it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple, TypeAlias

from msgspec.structs import asdict, replace

from characters.rules.combat.foes import MOST_PAGES
from characters.rules.combat.lines import LONGEST_NAME
from characters.rules.rows import Profile
from characters.rules.rulebook import AddedPack
from characters.rules.scene import Play, Scene
from gmtools.rules.prep.notes import MOST_NOTES
from gmtools.rules.prep.records import Note, RandomTable, normalise
from gmtools.rules.prep.tables import MOST_TABLES, SLOT, findings_for
from sessions.engine.audience import GM_ONLY
from sessions.engine.entries import digest
from sessions.engine.refusals import Refusal

Material: TypeAlias = RandomTable | Profile | Note


class MaterialKind(NamedTuple):
    title: str
    most: int


KINDS: Mapping[type[Material], MaterialKind] = {
    RandomTable: MaterialKind("Tables", MOST_TABLES),
    Profile: MaterialKind("Foes", MOST_PAGES),
    Note: MaterialKind("Notes", MOST_NOTES),
}
_NOT_CONTENT = ("key", "shown")
_MOST_NAMED = 12


def _content(record: Material) -> dict[str, object]:
    return {name: value for name, value in asdict(record).items() if name not in _NOT_CONTENT}


def _receipt(record: Material) -> str:
    return f"{record.key} {digest(_content(record))[:16]}"


def _label(record: Material) -> str:
    """Return what a record is known by from one version of its pack to the next."""
    return f"{record.kind} {normalise(record.name)}"


def _found(scene: Scene, receipt: str) -> Material | None:
    record = scene.find(receipt.partition(" ")[0])
    return record if isinstance(record, RandomTable | Profile | Note) else None


def bring(play: Play, pack: AddedPack, offered: Sequence[Material]) -> None:
    """Make the campaign hold what the pack now offers, in place of what it gave before."""
    offers = {_label(each): each for each in offered}
    held = {label: _found(play.scene, receipt) for label, receipt in pack.given.items()}
    given = {label: receipt for label, receipt in pack.given.items() if label in offers}
    news: defaultdict[str, list[str]] = defaultdict(list)

    def tell(record: Material, what: str) -> None:
        news[f"{KINDS[type(record)].title} {what}"].append(record.name)

    for label, record in held.items():
        if record and label not in offers:
            if is_unedited := _receipt(record) == pack.given[label]:
                play.remove(record, "", to=GM_ONLY)
            tell(record, "removed" if is_unedited else "kept as you edited them")
    for label, new in _with_free_names(play.scene, pack, offers, held).items():
        if label not in held:
            given[label] = _receipt(play.create(new, "", to=GM_ONLY))
            tell(new, "added" if new.name == offers[label].name else "added under another name")
        elif (old := held[label]) and _receipt(replace(new, key=old.key)) != given[label]:
            if is_unedited := _receipt(old) == given[label]:
                given[label] = _receipt(play.set(old, "", to=GM_ONLY, **_content(new)))
            tell(old, "updated" if is_unedited else "kept as you edited them")
    play.set(pack, "", given=given)
    _check(play.scene, [_found(play.scene, receipt) for receipt in given.values()])
    for what, names in news.items():
        play.say(f"{what}: {some_of(names)}", to=GM_ONLY)


def some_of(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def _with_free_names(
    scene: Scene,
    pack: AddedPack,
    offers: Mapping[str, Material],
    held: Mapping[str, Material | None],
) -> dict[str, Material]:
    """Name each record so that it takes no other's place, and have tables use those names."""
    own = (each for each in scene.unowned if isinstance(each, RandomTable | Profile | Note))
    taken, named = set(map(_label, own)), {}
    for label, record in offers.items():
        if old := held.get(label):
            named[label] = replace(record, name=old.name)
        else:
            tries = (replace(record, name=name) for name in _names_for(record.name, pack.name))
            named[label] = next(each for each in tries if _label(each) not in taken)
            taken.add(_label(named[label]))

    def reference(slot: re.Match[str]) -> str:
        label = _label(RandomTable(name=slot["table"] or "", text=""))
        is_renamed = label in named and _label(named[label]) != label
        return f"[[{named[label].name}]]" if is_renamed else slot[0]

    for label, record in named.items():
        if isinstance(record, RandomTable) and "[[" in record.text:
            named[label] = replace(record, text=SLOT.sub(reference, record.text))
    return named


def _names_for(name: str, pack_name: str) -> Iterator[str]:
    yield name
    # Brackets would end a reference to a table, and a comma would end a foe's name.
    source = re.sub(r"[\[\],;]", "", pack_name)[:20].strip()
    for number in count(1):
        mark = f" ({source}{f' {number}' if number > 1 else ''})"
        yield name[: LONGEST_NAME - len(mark)] + mark


def _check(scene: Scene, given: Sequence[Material | None]) -> None:
    for kind, (title, most) in KINDS.items():
        if (total := sum(isinstance(each, kind) for each in scene.unowned)) > most:
            what = f"{most:,} {title.lower()}, and this would make {total:,}"
            raise Refusal(f"A campaign holds {what}. Delete some first.")
    tables = [each for each in given if isinstance(each, RandomTable)]
    for table in tables:
        if faults := findings_for(scene, table).faults:
            raise Refusal(f"The table {table.name} would not work here. {faults[0]}")
    if tables:
        tables[0].check(scene)  # This adds up the size of every table.
