"""Foes in one line: `6 x bandit, hp 4, d6`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from characters.rules.items import as_damage
from characters.rules.rows import Profile
from sessions.engine.inputs import Choice, Number
from sessions.engine.refusals import Refusal
from sessions.engine.text.arguments import read_argument
from sessions.engine.text.typed import as_typed, same_name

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
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PLURALS = (
    (r"(ss|us|is|ops)$", r"\1"),
    (r"(l|r|ie)ves$", r"\1f"),
    (r"(mb|x|own)ies$", r"\1ie"),
    (r"ies$", "y"),
    (r"men$", "man"),
    (r"(ss|x|ch|sh)es$", r"\1"),
    (r"(?<=\w)s$", ""),
)
_DAMAGE_WORDS = {"awkward": "2d6kl1", "ordinary": "1d6", "dangerous": "2d6kh1"}


class Band(NamedTuple):
    count_of: int
    profile: Profile


def read_line(line: str, traits: Sequence[Number | Choice], bestiary: Sequence[Profile]) -> Band:
    """What the line leaves out comes from the bestiary's page of that name, or the defaults."""
    head, *rest = _parts(line, traits)
    is_a_page = any(same_name(each.name, head) for each in bestiary)
    count, name = (1, head) if is_a_page else _counted(head)
    one = _singular(name) if count > 1 else name
    known = (each for each in bestiary if same_name(each.name, name) or same_name(each.name, one))
    profile = replace(next(known, Profile(name=_capitalised(one))), key="", owner=None)
    return Band(count, _with_numbers(profile, rest, traits))


def read_page(line: str, traits: Sequence[Number | Choice], bestiary: Sequence[Profile]) -> Profile:
    """One kind of foe, so a number in its name is no count."""
    name, *rest = _parts(line, traits)
    _need_a_name(name)
    known = (each for each in bestiary if same_name(each.name, name))
    return _with_numbers(next(known, Profile(name=_capitalised(name))), rest, traits)


def read_changes(line: str, traits: Sequence[Number | Choice], foe: Profile) -> Profile:
    """What the line leaves out, even the name, stays as it is."""
    if line.startswith(f"{foe.name},"):
        line = line.removeprefix(foe.name)
    name, *rest = _parts(line, traits)
    if name:
        _need_a_name(name)
    return _with_numbers(replace(foe, name=_capitalised(name) or foe.name), rest, traits)


def _parts(line: str, traits: Sequence[Number | Choice]) -> list[str]:
    """The name, which may be empty, and then each number."""
    return [part.strip() for part in _breaks([HP, *traits]).split(f" {as_typed(line)}")]


def _capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


def _with_numbers(
    profile: Profile, parts: Sequence[str], traits: Sequence[Number | Choice]
) -> Profile:
    given: dict[str, int | str] = {}
    for part in filter(None, parts):
        what, value = _part(part.casefold(), [HP, *traits])
        if what in given:
            raise Refusal(f"The line gives {what} twice.")
        given[what] = value
    numbers = {each.name: profile.numbers.get(each.name, each.initial) for each in traits}
    return replace(
        profile,
        hp=given.pop("hp", profile.hp),
        damage=given.pop("damage", profile.damage),
        numbers=numbers | given,
    )


def as_line(profile: Profile) -> str:
    """Without its name. After one, it reads back as the same profile."""
    numbers = (f"{name} {value}" for name, value in profile.numbers.items())
    return ", ".join([f"hp {profile.hp}", profile.damage, *numbers])


def _counted(head: str) -> tuple[int, str]:
    first, _, others = head.partition(" ")
    if others and first.casefold() in _NUMBER_WORDS:
        head = f"{_NUMBER_WORDS.index(first.casefold()) + 1} {others}"
    count, name = 1, head
    if found := _COUNTED.fullmatch(head):
        count, name = int(found["before"] or found["after"]), found["name"] or found["named"]
    _need_a_name(name)
    if not 1 <= count <= MOST_AT_ONCE:
        raise Refusal(f"Add from 1 to {MOST_AT_ONCE} foes at a time, not {count:,}.")
    return count, name


def _need_a_name(name: str) -> None:
    if not re.search(r"[^\W\d]", name) or re.fullmatch(r"x|hp ?\d*|\d*d\d+", name, re.IGNORECASE):
        raise Refusal("Start with a name, like bandit, hp 4, d6.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A foe's name takes at most {LONGEST_NAME} characters.")


def _breaks(traits: Sequence[Number | Choice]) -> re.Pattern[str]:
    """Commas, and the spaces before a number or dice where a comma was left out."""
    numbers = "|".join(
        each.name.replace("our", "ou?r") for each in traits if isinstance(each, Number)
    )
    words = "|".join(["damage", "dmg", *(each.name for each in traits if isinstance(each, Choice))])
    starts = [
        rf"(?:{numbers}) ?[:=]? ?\d",  # hp 4
        rf"\d+ ?(?:{numbers})\b(?! ?[:=]? ?\d+\b)",  # 4 hp, but not the 4 of "hp 4 skill 9"
        rf"(?:{words})[ :=]+\w",  # damage d6
        r"\d*d\d",  # 2d6
    ]
    not_mid_part = r"(?<![-+*/,;:=])(?<!damage)(?<!dmg)(?<!\D hp)"
    return re.compile(rf"[,;]|{not_mid_part} (?={'|'.join(starts)})", re.IGNORECASE)


def _singular(name: str) -> str:
    """By the common English endings. The GM can rename whatever this gets wrong."""
    for ending, one in _PLURALS:
        if re.search(ending, name):
            return re.sub(ending, one, name)
    return name


def _part(part: str, traits: Sequence[Number | Choice]) -> tuple[str, int | str]:
    dice = _DAMAGE.sub("", part)
    if dice in _DAMAGE_WORDS or re.match(r"\d*d[\d%f]", dice) or (dice != part and dice):
        return "damage", as_damage(_DAMAGE_WORDS.get(dice, dice))
    found = _NAMED.fullmatch(part)
    word = (found[1] or found[4]).replace("armor", "armour") if found else ""
    trait = next((each for each in traits if word in (each.name, each.label.casefold())), None)
    if not (found and trait):
        takes = ", ".join(f"{each.name} {each.initial}" for each in traits)
        raise Refusal(f"“{part}” is not one of a foe's numbers. It takes {takes} and dice like d6.")
    return trait.name, read_argument(trait, found[2] or found[3], called=trait.label)
