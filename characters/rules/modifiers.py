"""Labelled bonuses and penalties, their sums, how a roll words them, and what they apply to."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from enum import StrEnum, auto
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec import Struct

from sessions.engine.text import numeral, signed

_amount = attrgetter("amount")
_UNNAMED = "modifier"  # What a roll's working calls a part that has no label.


class Modifier(NamedTuple):
    """One labelled part of a sum, such as "Ward +2"."""

    label: str
    amount: int
    source: str = ""  # The key of the record that gives it, if one does.


class Sum(Struct, frozen=True):
    """A sum that keeps its labelled parts, so that a player can see where it comes from."""

    parts: tuple[Modifier, ...] = ()

    @classmethod
    def of(cls, label: str, amount: int, source: str = "") -> "Sum":
        """Start a sum with one part, which is kept even if it is zero."""
        return cls((Modifier(label, amount, source),))

    @property
    def total(self) -> int:
        return sum(map(_amount, self.parts))

    @property
    def sources(self) -> list[str]:
        return [part.source for part in self.parts if part.source]

    def plus(self, modifiers: Iterable[Modifier]) -> "Sum":
        """Return the sum with these modifiers added, leaving out any that are zero."""
        return Sum((*self.parts, *filter(_amount, modifiers)))

    def at_most(self, most: int) -> "Sum":
        excess = self.total - most
        return self.plus([Modifier(f"over {most} by", -excess)]) if excess > 0 else self

    def at_least(self, least: int) -> "Sum":
        lack = least - self.total
        return self.plus([Modifier(f"under {least} by", lack)]) if lack > 0 else self

    @property
    def with_total(self) -> str:
        """Return the sum as text, with its total if it has parts: "9 (Strength 6 + Axe 3)"."""
        return str(self) if len(self.parts) <= 1 else f"{numeral(self.total)} ({self})"

    def __str__(self) -> str:
        terms = (
            f"{'−' if amount < 0 else '+'} {f'{label} {abs(amount):,}'.strip()}"
            for label, amount, _ in self.parts
        )
        return " ".join(terms).removeprefix("+ ") or "0"


class Role(StrEnum):
    """One of six qualities that every ruleset can score, whatever stats it has. See `roles`."""

    STRENGTH = "strength"
    AGILITY = "agility"
    TOUGHNESS = "toughness"
    AWARENESS = "awareness"
    INTELLECT = "intellect"
    CHARM = "charm"


class Target(StrEnum):
    """A number that modifiers can raise or lower. Each ruleset applies them to its own dice.

    A module's rule for a target is called with the scene, a sheet and a subject, and yields that
    sheet's modifiers. The comments below name the subject. Where they name none, it is None.
    """

    # Every test, save and roll to hit, once each. The subject is the `Attack`, if it is one.
    ROLL = auto()
    # Tests of a role, and any roll of the stat that plays it. The subject is the `Role`.
    ROLE = auto()
    SKILL = auto()  # Rolls and attacks that use a skill. The subject is the skill's id.
    SAVE = auto()
    # The roll to hit, and damage dealt and taken. The subject of all three is the `Attack`.
    ATTACK = auto()
    DAMAGE = auto()
    DAMAGE_TAKEN = auto()
    # The subject of these two is the `Attack`, if they are asked for in one.
    DEFENCE = auto()  # How hard the character is to hit.
    ARMOUR = auto()  # Counts as worn armour does, but has no upper limit.
    MAX_HP = auto()  # Leaves current HP alone. The subject is the maximum so far.
    INITIATIVE = auto()
    PRIORITY = auto()  # Whoever has more acts earlier in a round, whatever their initiative.
    LOAD = auto()  # How much the character can carry.


_Finder = Callable[[Target, object], list[Modifier]]


class About(NamedTuple):
    """What a roll is about, which decides the modifiers and the advantage that it gets."""

    roles: Sequence[Role] = ()
    skills: Sequence[str] = ()
    is_save: bool = False
    attack: object = None  # The `Attack`, if it is a roll to hit.

    @classmethod
    def stat(
        cls, stat_id: str, stat_for: Mapping[Role, str], *skills: str, is_save: bool = False
    ) -> "About":
        """Describe a roll of a stat, which is about every role that the stat plays."""
        roles = [role for role, its_stat in stat_for.items() if its_stat == stat_id]
        return cls(roles, [each for each in skills if each], is_save)

    def modifiers(self, scene: Any, sheet: Any) -> list[Modifier]:
        targets = scene.rules.modified_targets.union(scene.rules.acting.bonus_targets(scene, sheet))
        return self._collect(partial(scene.modifiers, sheet), targets)

    def edges(self, scene: Any, sheet: Any) -> list[Modifier]:
        """Collect what gives advantage, with an amount of 1, or disadvantage, with -1."""
        targets = scene.rules.acting.bonus_targets(scene, sheet)
        return self._collect(partial(scene.edges, sheet), targets)

    def _collect(self, find: _Finder, targets: Collection[Target]) -> list[Modifier]:
        """Look only at the targets that may have any, since a sheet asks for every roll."""
        found: list[Modifier] = []
        if Target.ROLE in targets:
            found += _for_any(find, Target.ROLE, self.roles)
        if Target.SKILL in targets:
            found += _for_any(find, Target.SKILL, self.skills)
        if self.is_save and Target.SAVE in targets:
            found += find(Target.SAVE, None)
        if self.attack and Target.ATTACK in targets:
            found += find(Target.ATTACK, self.attack)
        if Target.ROLL in targets:
            found += find(Target.ROLL, self.attack)
        return found


def _for_any(find: _Finder, target: Target, subjects: Sequence[object]) -> Iterable[Modifier]:
    """Find the modifiers for these subjects. One that is for several of them counts once."""
    if len(subjects) <= 1:
        return find(target, subjects[0]) if subjects else ()
    found: Counter[Modifier] = Counter()
    for subject in subjects:
        found |= Counter(find(target, subject))
    return found.elements()


ANY_ROLL = About()
A_SAVE = About(is_save=True)

# Both count against the roll to hit, in a game where armour stops no damage.
PROTECTION = (Target.ARMOUR, Target.DEFENCE)


def negated(modifiers: Iterable[Modifier]) -> list[Modifier]:
    """Turn a defender's modifiers into the attacker's."""
    return [each._replace(amount=-each.amount) for each in modifiers]


def are_secret(scene: Any, modifiers: Iterable[Modifier]) -> bool:
    """Return whether any of these is one of a hidden foe's numbers."""
    sources = (scene.find(each.source) for each in modifiers if each.source)
    return any(source and not scene.audience(source).everyone for source in sources)


def describe_modifiers(modifiers: Iterable[Modifier]) -> str:
    """Name the modifiers inside a number that is shown whole: ", counting Ward +2"."""
    named = " and ".join(f"{each.label} {signed(each.amount)}" for each in modifiers)
    return named and f", counting {named}"


def rolled(total: int, bonus: Sum) -> str:
    """Return how dice and a bonus came to a total: "5 + 2 Dexterity = 7", or just "rolled 7"."""
    terms = "".join(
        f" {'−' if amount < 0 else '+'} {abs(amount):,} {label.removesuffix(' by') or _UNNAMED}"
        for label, amount, _ in bonus.parts
    )
    thrown = numeral(total - bonus.total)
    return f"{thrown}{terms} = {numeral(total)}" if terms else f"rolled {thrown}"


def roll_over(total: int, bonus: Sum, needed: int, why: str = "") -> str:
    """Return the working of a roll that must reach a number: "5 + 2 Dexterity = 7, needed 12"."""
    least = numeral(needed) + ("" if bonus.parts else " or more")
    return f"{rolled(total, bonus)}, needed {least}{why and f' ({why})'}"


def roll_under(
    throw: int, target: Sum, *, needed: int | None = None, in_title: bool = False
) -> str:
    """Return the working of a roll that must not pass a number: "rolled 9, needed 15 or less"."""
    return f"rolled {numeral(throw)}, needed {or_less(target, needed=needed, in_title=in_title)}"


def or_less(target: Sum, *, needed: int | None = None, in_title: bool = False) -> str:
    """Return a target with its parts: "9 or less (Strength 6 + Axe 3)".

    `needed` is the target after the rule's own limits. A lone part that is `in_title` goes unsaid.
    """
    needed = target.total if needed is None else needed
    first, *rest = target.parts
    parts = str(Sum((first, *(each._replace(label=each.label or _UNNAMED) for each in rest))))
    if needed != target.total:
        parts += f", {'at most' if needed < target.total else 'at least'} {numeral(needed)}"
    elif not rest and (in_title or not first.label):
        return f"{numeral(needed)} or less"
    return f"{numeral(needed)} or less ({parts})"
