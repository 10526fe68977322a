"""Reading and writing foes as a line of text, such as `6 x bandit, hp 4, d6`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from characters.rules.items import as_damage
from characters.rules.rows import Profile
from sessions.engine.inputs import Choice, Number
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import read_argument
from sessions.engine.text import clean_text, same_name

MOST_AT_ONCE = 30
LONGEST_NAME = 54  # This leaves room for a number after the name.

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

# The inputs for the numbers that a foe can have: a ruleset's `foe_traits`.
Traits = Sequence[Number | Choice]


class FoeGroup(NamedTuple):
    """Some foes of one kind."""

    size: int
    profile: Profile


def read_line(line: str, traits: Traits, bestiary: Sequence[Profile]) -> FoeGroup:
    """Read a group of foes. Missing numbers come from the bestiary, or else the defaults."""
    head, *rest = _parts(line, traits)
    is_a_page = any(same_name(each.name, head) for each in bestiary)
    count, name = (1, head) if is_a_page else _read_count(head)
    one = _singular(name) if count > 1 else name
    known = (each for each in bestiary if same_name(each.name, name) or same_name(each.name, one))
    profile = replace(next(known, Profile(name=_capitalised(one))), key="", owner=None)
    return FoeGroup(count, _with_numbers(profile, rest, traits))


def read_page(line: str, traits: Traits, bestiary: Sequence[Profile]) -> Profile:
    """Read a page for the bestiary. A number in its name is not taken as a count."""
    name, *rest = _parts(line, traits)
    _require_name(name)
    known = (each for each in bestiary if same_name(each.name, name))
    return _with_numbers(next(known, Profile(name=_capitalised(name))), rest, traits)


def read_changes(line: str, traits: Traits, foe: Profile) -> Profile:
    """Read changes to a foe. Whatever the line leaves out, even the name, stays as it is."""
    if line.startswith(f"{foe.name},"):
        line = line.removeprefix(foe.name)
    name, *rest = _parts(line, traits)
    if name:
        _require_name(name)
    return _with_numbers(replace(foe, name=_capitalised(name) or foe.name), rest, traits)


def _parts(line: str, traits: Traits) -> list[str]:
    """Split a line into the name, which may be empty, and one part for each number."""
    return [part.strip() for part in _separators([HP, *traits]).split(f" {clean_text(line)}")]


def _capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


def _with_numbers(profile: Profile, parts: Sequence[str], traits: Traits) -> Profile:
    given: dict[str, int | str] = {}
    for part in filter(None, parts):
        what, value = _read_part(part.casefold(), [HP, *traits])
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
    """Write a profile's numbers. With a name in front, they read back as the same profile."""
    numbers = (f"{name} {value}" for name, value in profile.numbers.items())
    return ", ".join([f"hp {profile.hp}", profile.damage, *numbers])


def describe(profile: Profile, traits: Traits) -> str:
    """Word a profile's numbers for a reader, as in "5 HP · d6 damage · skill 10 · armour 2"."""
    words = [f"{profile.hp:,} HP", f"{re.sub('^1d', 'd', profile.damage)} damage"]
    for trait in traits:
        label = trait.label if trait.label.isupper() else trait.label.lower()
        words.append(f"{label} {profile.numbers.get(trait.name, trait.initial)}")
    return " · ".join(words)


def _read_count(head: str) -> tuple[int, str]:
    first, _, others = head.partition(" ")
    if others and first.casefold() in _NUMBER_WORDS:
        head = f"{_NUMBER_WORDS.index(first.casefold()) + 1} {others}"
    count, name = 1, head
    if found := _COUNTED.fullmatch(head):
        count, name = int(found["before"] or found["after"]), found["name"] or found["named"]
    _require_name(name)
    if not 1 <= count <= MOST_AT_ONCE:
        raise Refusal(f"Add from 1 to {MOST_AT_ONCE} foes at a time, not {count:,}.")
    return count, name


def _require_name(name: str) -> None:
    if not re.search(r"[^\W\d]", name) or re.fullmatch(r"x|hp ?\d*|\d*d\d+", name, re.IGNORECASE):
        raise Refusal("Start with a name, like bandit, hp 4, d6.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A foe's name takes at most {LONGEST_NAME} characters.")


def _separators(traits: Traits) -> re.Pattern[str]:
    """Return a pattern for commas, and for the spaces where a comma was left out."""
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
    """Return the singular, by common English endings. The GM can rename what this gets wrong."""
    for ending, one in _PLURALS:
        if re.search(ending, name):
            return re.sub(ending, one, name)
    return name


def _read_part(part: str, traits: Traits) -> tuple[str, int | str]:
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
