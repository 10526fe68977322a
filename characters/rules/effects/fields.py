"""The types that effects' fields have, and the checks that every part of an effect shares."""

import re
from collections.abc import Collection, Iterator
from typing import Annotated, ClassVar, TypeAlias

from msgspec import Meta, Struct

from characters.rules.effects.names import SECRET
from sessions.engine.formulas import BadFormula, Formula, formula
from sessions.engine.refusals import Refusal

Written: TypeAlias = int | str  # A formula as it is written. An empty one is not given.
Name: TypeAlias = Annotated[str, Meta(max_length=60)]
PoolName: TypeAlias = Annotated[str, Meta(max_length=26)]
Words: TypeAlias = Annotated[str, Meta(max_length=600)]

# A formula inside a text: [sum], [dice], or any in braces.
SLOT = re.compile(r"\[(sum|dice|highest|lowest)\]|\{([^{}]*)\}")


class BadEffect(Refusal, ValueError):
    """An effect cannot work. It is a `ValueError` so that msgspec reports its place."""


class CheckedPart(
    Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    """An effect or a piece of one. It checks itself as it is made, in every way that it can."""

    plain_formulas: ClassVar[tuple[str, ...]] = ()  # The fields that hold a formula with no dice.
    dice_formulas: ClassVar[tuple[str, ...]] = ()
    texts: ClassVar[tuple[str, ...]] = ()  # The fields whose text may have formulas in it.
    may_read_secrets: ClassVar[tuple[str, ...]] = ()  # The formulas whose value is never shown.

    def __post_init__(self) -> None:
        for field, found in self.formulas():
            if found.has_dice and field in self.plain_formulas:
                raise BadEffect(f"“{field}” cannot throw dice.", field=field)
            if field not in self.may_read_secrets:
                self.forbid(field, SECRET, "may be a foe's secret. Use it in a result's “when”")
        self.check()

    def check(self) -> None:
        """Raise `BadEffect` if the fields do not go together."""

    @property
    def parts(self) -> dict[tuple[str | int, ...], "CheckedPart"]:
        """The parts directly inside this one, by their path from it."""
        return {}

    def formulas(self) -> Iterator[tuple[str, Formula]]:
        """Yield each formula with its field, including those inside texts."""
        for field in (*self.plain_formulas, *self.dice_formulas, *self.texts):
            for written in self._written_in(field):
                try:
                    yield field, formula(written)
                except BadFormula as refusal:
                    raise BadEffect(str(refusal), field=field) from None

    def forbid(self, field: str, names: Collection[str], reason: str) -> None:
        for written in self._written_in(field):
            for each in formula(written).names:
                if each.name in names:
                    raise BadEffect(f"{each.name} {reason}.", field=field)

    def require(self, field: str, *needed: str) -> None:
        """Refuse a field that is given without any of those that give it a meaning."""
        if getattr(self, field) and not any(getattr(self, each) for each in needed):
            others = " or ".join(f"“{each}”" for each in needed)
            raise BadEffect(f"“{field}” needs {others} beside it.", field=field)

    def _written_in(self, field: str) -> list[Written]:
        value = getattr(self, field)
        if field in self.texts:
            return [slot[1] or slot[2] for slot in SLOT.finditer(value)]
        return [] if value == "" else [value]
