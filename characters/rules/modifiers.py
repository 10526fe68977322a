"""The numbers that a module can modify, such as "+2 to attacks"."""

from collections.abc import Iterable
from enum import StrEnum, auto

from characters.rules.derived import Modifier
from sessions.engine.wording import signed


class Target(StrEnum):
    """A number that modifiers can raise or lower. Each ruleset applies them to its own dice.

    A module's rule for a target is called with the scene, a sheet and a subject, and yields that
    sheet's modifiers. The comments below name the subject. Where they name none, it is None.
    """

    # Tests of a role, and rolls of the stat that plays it. The subject is the `Role`.
    ROLE = auto()
    # Rolls and attacks that use a skill. The subject is the skill's id.
    SKILL = auto()
    SAVE = auto()
    # The roll to hit. The subject of these three is the `Attack`.
    ATTACK = auto()
    DAMAGE = auto()
    DAMAGE_TAKEN = auto()
    # How hard the character is to hit.
    DEFENCE = auto()
    # It counts as worn armour does, but has no upper limit.
    ARMOUR = auto()
    # It leaves current HP alone. The subject is the maximum so far.
    MAX_HP = auto()
    INITIATIVE = auto()
    # How much the character can carry.
    LOAD = auto()


# Both count against the roll to hit, in a game where armour stops no damage.
PROTECTION = (Target.ARMOUR, Target.DEFENCE)


def negated(modifiers: Iterable[Modifier]) -> list[Modifier]:
    """Turn a defender's modifiers into the attacker's."""
    return [each._replace(amount=-each.amount) for each in modifiers]


def counting(modifiers: Iterable[Modifier]) -> str:
    """Name the modifiers inside a number that is shown whole: ", counting Ward +2"."""
    named = " and ".join(f"{each.label} {signed(each.amount)}" for each in modifiers)
    return named and f", counting {named}"
