"""The names in a pack's rows: finding the effects that hold them, and changing ids.

A pack calls its own stats and skills by plain ids. In a campaign they have slugs that no other
pack's can have, so the ids are changed on the way in, and changed back on the way out.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from characters.rules.effects import Bonus
from characters.rules.effects.fields import SLOT, CheckedPart
from characters.rules.effects.names import NAMES, NEW_STAT, identifier
from characters.rules.modifiers import Role, Target
from characters.rules.packs.faults import Path
from characters.rules.sheet import Row

T = TypeVar("T")

# A stat in quotes, something that holds no name, or a bare name.
_WORD = re.compile(r"""stat\(\s*["']([^"']*)["']\s*\)|"[^"]*"|'[^']*'|\[[^]]*]|([\w.]+)""")


def effects_in(value: object, path: Path = ()) -> Iterator[tuple[Path, CheckedPart]]:
    """Yield each effect of a row, including those of its pieces, such as a class's abilities."""
    if isinstance(value, CheckedPart):
        yield path, value
    elif isinstance(value, Struct):
        for name, each in asdict(value).items():
            if each and isinstance(each, tuple | Struct):
                yield from effects_in(each, (*path, name))
    elif isinstance(value, tuple):
        for at, each in enumerate(value):
            yield from effects_in(each, (*path, at))


def parts_in(value: object, path: Path = ()) -> Iterator[tuple[Path, CheckedPart]]:
    """Yield each effect of a row, and each part of those."""
    for place, part in effects_in(value, path):
        yield place, part
        for step, inner in part.parts.items():
            yield from parts_in(inner, (*place, *step))


@dataclass(frozen=True)
class Renaming:
    """New ids for stats and for skills, by their old ones."""

    stats: Mapping[str, str]
    skills: Mapping[str, str]

    def applied_to(self, value: T) -> T:
        if not (self.stats or self.skills):
            return value
        if isinstance(value, tuple):
            return cast(T, tuple(map(self.applied_to, value)))
        if not isinstance(value, Struct):
            return value
        old = asdict(value)
        new = {name: self._field(value, name, each) for name, each in old.items() if each}
        changed = {name: each for name, each in new.items() if each != old[name]}
        return replace(value, **changed) if changed else value

    def _field(self, holder: Struct, name: str, value: Any) -> Any:
        if not isinstance(value, str):
            return self.applied_to(value)
        is_for_a_skill = isinstance(holder, Bonus) and holder.to is Target.SKILL
        if name.endswith("_skill") or (name == "of" and is_for_a_skill):
            return self.skills.get(value, value)
        if name == "stat" or name.endswith("_stat"):
            return self.stats.get(value, value)
        is_rolled = isinstance(holder, Row) and name in holder.rolled_fields
        if is_rolled or (name == "test" and value not in list(Role)):
            return self.skills.get(value, self.stats.get(value, value))
        if isinstance(holder, CheckedPart) and name in (
            *holder.plain_formulas,
            *holder.dice_formulas,
        ):
            return self.formula(value)
        if name in ("say", "rows"):
            return SLOT.sub(lambda at: f"{{{self.formula(at[2])}}}" if at[2] else at[0], value)
        return value

    def formula(self, written: str) -> str:
        bare = {identifier(old): old for old in self.stats if identifier(old) not in NAMES}

        def renamed(word: re.Match[str]) -> str:
            new = self.stats.get(word[1] or bare.get(word[2], ""))
            if new and word[2] and not new.startswith(NEW_STAT):
                return identifier(new)
            return f'stat("{new}")' if new else word[0]

        return _WORD.sub(renamed, written) if self.stats else written
