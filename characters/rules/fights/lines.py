"""Foes in one line: `6 x bandit, hp 4, d6`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from characters.rules.fights.records import Profile
from sessions.engine.arguments import read_argument
from sessions.engine.inputs import Choice, Number
from sessions.engine.names import same_name
from sessions.engine.notation import parse
from sessions.engine.refusals import Refusal
from sessions.engine.typed import as_typed

MOST_AT_ONCE = 30
# It leaves room for a number after the name.
LONGEST_NAME = 54

HP = Number("hp", "HP", least=1, most=9999, initial=Profile().hp)

_COUNTED = re.compile(
    r"(?P<before>\d{1,6})(?: ?[×*] ?| ?x | )(?P<name>.+)|(?P<named>.+?) [x×*] ?(?P<after>\d{1,6})",
    re.IGNORECASE,
)
_NAMED = re.compile(r"([^\W\d]+) ?[:=]? ?([-+]?\d{1,9}|(?<=[ :=])\w+)|([-+]?\d{1,9}) ?([^\W\d]+)")
_DAMAGE = re.compile(r"^(?:damage|dmg) ?[:=]? ?| (?:damage|dmg)$")
_DAMAGE_WORDS = {"awkward": "2d6kl1", "ordinary": "1d6", "dangerous": "2d6kh1"}


class Band(NamedTuple):
    count_of: int
    profile: Profile


def read_line(line: str, traits: Sequence[Number | Choice], bestiary: Sequence[Profile]) -> Band:
    """What the line leaves out comes from the bestiary's page of that name, or the defaults."""
    head, *rest = (part.strip() for part in re.split(r"[,;]", as_typed(line)))
    count, name = _counted(head)
    known = (each for each in bestiary if _names(each.name, name))
    profile = replace(next(known, Profile(name=name[0].upper() + name[1:])), key="", owner=None)
    given: dict[str, int | str] = {}
    for part in filter(None, rest):
        what, value = _part(part.casefold(), [HP, *traits])
        if what in given:
            raise Refusal(f"The line gives {what} twice.")
        given[what] = value
    numbers = {each.name: profile.numbers.get(each.name, each.initial) for each in traits}
    return Band(
        count,
        replace(
            profile,
            hp=given.pop("hp", profile.hp),
            damage=given.pop("damage", profile.damage),
            numbers=numbers | given,
        ),
    )


def as_line(profile: Profile) -> str:
    """Without its name. After one, it reads back as the same profile."""
    numbers = (f"{name} {value}" for name, value in profile.numbers.items())
    return ", ".join([f"hp {profile.hp}", profile.damage, *numbers])


def _counted(head: str) -> tuple[int, str]:
    count, name = 1, head
    if found := _COUNTED.fullmatch(head):
        count, name = int(found["before"] or found["after"]), found["name"] or found["named"]
    if not re.search(r"[^\W\d]", name) or name.casefold() == "x":
        raise Refusal("Start with a name, like 6 x bandit, hp 4, d6.")
    if re.search(r"\bhp ?:? ?\d|\d ?hp\b|\b\d*d\d+\b", name, re.IGNORECASE):
        raise Refusal("Put commas between the name and its numbers, like bandit, hp 4, d6.")
    if not 1 <= count <= MOST_AT_ONCE:
        raise Refusal(f"Add from 1 to {MOST_AT_ONCE} foes at a time, not {count:,}.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A foe's name takes at most {LONGEST_NAME} characters.")
    return count, name


def _names(known: str, typed: str) -> bool:
    return any(same_name(known + ending, typed) for ending in ("", "s", "es"))


def _part(part: str, traits: Sequence[Number | Choice]) -> tuple[str, int | str]:
    dice = _DAMAGE.sub("", part)
    if dice in _DAMAGE_WORDS or re.match(r"\d*d[\d%f]", dice) or (dice != part and dice):
        return "damage", _damage(_DAMAGE_WORDS.get(dice, dice))
    found = _NAMED.fullmatch(part)
    word = (found[1] or found[4]).replace("armor", "armour") if found else ""
    trait = next((each for each in traits if word in (each.name, each.label.casefold())), None)
    if not (found and trait):
        takes = ", ".join(f"{each.name} {each.initial}" for each in traits)
        raise Refusal(f"“{part}” is not one of a foe's numbers. It takes {takes} and dice like d6.")
    return trait.name, read_argument(trait, found[2] or found[3], called=trait.label)


def _damage(text: str) -> str:
    notation = parse(text)
    if notation.target or notation.comment or len(notation.formula) > 40:
        raise Refusal(f"“{text}” is more than damage. Give only dice, like 2d6+1.")
    return notation.formula
