"""Fitting a pack's foe to one game, whose `foe_traits` say which numbers a foe has."""

from collections.abc import Iterator
from typing import Any

from characters.rules.items import as_damage
from characters.rules.modules import Ruleset
from characters.rules.packs.faults import Fault, Path, unknown
from characters.rules.packs.schema import PackFoe
from characters.rules.rows import Profile
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Origin, read_argument


def profile_of(
    foe: PackFoe, ruleset: Ruleset, path: Path, faults: list[Fault], absent: list[Fault]
) -> Profile | None:
    """Return a foe's page of the bestiary, or else add its faults. See `Fit` for `absent`."""
    traits, found = {each.name: each for each in ruleset.foe_traits}, list[Fault]()
    numbers = {name: each.initial for name, each in traits.items()}
    for place, name, value in _numbers(foe, ruleset.id):
        where = (*path, "numbers", *place)
        if name not in traits:
            (found if place[1:] else absent).append(unknown(where, "number", name, traits))
            continue
        try:
            numbers[name] = read_argument(traits[name], str(value), called=name)
        except Refusal as refusal:
            found.append(Fault(where, str(refusal)))
    try:
        damage = as_damage(foe.damage)
    except Refusal as refusal:
        found.append(Fault((*path, "damage"), str(refusal)))
    if found:
        faults += found
        return None
    return Profile(
        name=" ".join(foe.name.split()),
        text=foe.text.strip(),
        origin=Origin.PACK,
        hp=foe.hp,
        damage=damage,
        numbers=numbers,
        effects=foe.effects or None,
    )


def _numbers(foe: PackFoe, ruleset_id: str) -> Iterator[tuple[Path, str, Any]]:
    """Yield the numbers that are for any game, and then those for this one."""
    for name, value in foe.numbers.items():
        if not isinstance(value, dict):
            yield (name,), name, value
    own = foe.numbers.get(ruleset_id)
    for name, value in own.items() if isinstance(own, dict) else ():
        yield (ruleset_id, name), name, value
