"""The keys that a list's rows take in a pack, which are those of the list's own form."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, defstruct, to_builtins
from msgspec.structs import fields

from characters.rules.catalogue import Brewable
from characters.rules.effects import Effects
from characters.rules.items import Item, nearest_kind
from characters.rules.packs.faults import Fault
from characters.rules.packs.schema import Id, Name, Source
from characters.rules.rows import Skill, Stat
from characters.rules.sheet import AnyScene, Row
from sessions.engine.inputs import Choice, Flag, Input, Number, Text, nested
from sessions.engine.refusals import Refusal
from sessions.engine.text import normalised

# The keys that are about a row, and set none of its fields directly.
CHANGES, ID, ORIGIN = "changes", "id", "origin"


def has_an_id(row: Row) -> bool:
    """Return whether effects and other rows can name the row."""
    return isinstance(row, Stat | Skill)


@dataclass(frozen=True)
class RowForm:
    """What a pack may say of a row in one game's list."""

    brewable: Brewable[Any]
    row: Row  # What it starts from: the blank row, or a printed one that is being changed.
    inputs: Mapping[str, Input]

    @classmethod
    def of(cls, brewable: Brewable[Any], scene: AnyScene, printed: Row | None = None) -> "RowForm":
        row = printed or brewable.catalogue.blank
        asked = (each for each, _ in nested([*row.inputs(scene), *brewable.besides]))
        own = set(row.__struct_fields__) - {*brewable.without, *brewable.nested, "effects"}
        return cls(brewable, row, {each.name: each for each in asked if each.name in own})

    @cached_property
    def types(self) -> dict[str, Any]:
        """The type of each key, in the order in which a file gives them."""
        is_named = has_an_id(self.row) and self.row is self.brewable.catalogue.blank
        changes = Meta(description="The name of a printed row that this one changes.")
        own_id = Meta(description="What effects call it. Left out, it is made from the name.")
        does = Annotated[Effects, Meta(description="What it does.")]
        return {
            CHANGES: Annotated[Name, changes],
            **({ID: Annotated[Id, own_id]} if is_named else {}),
            **{name: _type_of(each) for name, each in self.inputs.items()},
            ORIGIN: Source,
            **({"effects": does} if self.brewable.takes_effects else {}),
            **{it.name: it.type for it in fields(self.row) if it.name in self.brewable.nested},
        }

    @cached_property
    def struct(self) -> type[Struct]:
        return _struct_of(tuple(self.types.items()))

    @cached_property
    def opening(self) -> dict[str, Any]:
        """The values that the row has unless it says otherwise, as when its form opens."""
        blank: dict[str, Any] = to_builtins(self.row)
        unset = (it for it in self.inputs.values() if it.required and blank[it.name] == "")
        return blank | {each.name: each.initial for each in unset if each.initial is not None}

    def tidied(self, written: Mapping[str, Any]) -> dict[str, Any]:
        """Return the keys that this form has, with their texts as it would store them.

        A weapon that has only dice stays a weapon in a game that has only kinds of damage.
        """
        known = {key: value for key, value in written.items() if key in self.types}
        dice = written.get("dice")
        if isinstance(self.row, Item) and dice and "dice" not in self.types:
            known.setdefault("damage", nearest_kind(str(dice)).value)
        for key, value in known.items():
            if isinstance(each := self.inputs.get(key), Text) and isinstance(value, str):
                tidy = value.strip() if each.lines > 1 else " ".join(value.split())
                known[key] = tidy if tidy.isascii() else normalised("NFC", tidy)
        return known

    def faults_in(self, values: Mapping[str, Any]) -> Iterator[Fault]:
        """Yield what the form would refuse in values that have the right types."""
        for name, each in self.inputs.items():
            if values[name] in ("", None):
                if each.required:
                    yield Fault((name,), f"This row needs “{name}”.")
            elif isinstance(each, Text) and each.check:
                try:
                    each.check(values[name])
                except Refusal as refusal:
                    yield Fault((name,), str(refusal))


def _type_of(each: Input) -> Any:
    about = f"{each.label}. {each.hint}".strip()
    match each:
        case Number():
            return Annotated[int, Meta(ge=each.least, le=each.most, description=about)]
        case Text():
            return Annotated[str, Meta(max_length=each.longest, description=about)]
        case Flag():
            return Annotated[bool, Meta(description=about)]
        case Choice():
            values = [str(option.value) for option in each.options]
            one: Any = Literal[tuple(values if each.required and values else [*values, ""])]
            if each.most is None:
                return Annotated[one, Meta(description=about)]
            return Annotated[tuple[one, ...], Meta(max_length=each.most, description=about)]
    raise TypeError(f"A pack cannot answer {each!r}.")


@lru_cache(maxsize=512)
def _struct_of(types: tuple[tuple[str, Any], ...]) -> type[Struct]:
    return defstruct("Row", [(key, kind, UNSET) for key, kind in types], forbid_unknown_fields=True)
