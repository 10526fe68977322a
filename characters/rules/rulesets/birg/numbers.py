"""The numbers that BIRG derives from a sheet.

Every sheet holds every skill. Its first rank is knowing it, and each further rank is a raise.
"""

from typing import NamedTuple

from characters.rules.modifiers import Derived, Modifier, Target
from characters.rules.roles import Role, stat_modifiers
from characters.rules.rows import Skill, Stat, bonuses, foe_number, foe_numbers, stat
from characters.rules.rulesets.birg.content import Effect, effects_on
from characters.rules.scene import Scene
from characters.rules.shared.armour import armour
from characters.rules.sheet import Sheet

MOST_RANKS = 4

_ATTRIBUTE_FOR = dict.fromkeys(Role, "wt") | {
    Role.STRENGTH: "st",
    Role.TOUGHNESS: "st",
    Role.AGILITY: "dx",
}


class Footing(NamedTuple):
    """What a task is tried at, and whether with a skill."""

    target: Derived
    skilled: bool

    def plus(self, *modifiers: Modifier) -> "Footing":
        return self._replace(target=self.target.plus(modifiers))

    @property
    def dice(self) -> str:
        return "3d" if self.skilled else "4d"


def footing(sheet: Sheet, way: Stat | Skill) -> Footing:
    """`way` may be from another sheet. Whoever lacks the skill falls back on its attribute."""
    attribute = way.first_stat if isinstance(way, Skill) else way.id
    skilled = isinstance(way, Skill) and foe_numbers(sheet).get("skilled") == "yes"
    score = foe_number(sheet, attribute, attribute.upper()) or (stat(sheet, attribute),)
    bare = Footing(Derived(score), skilled)
    if not (skill := skill_of(sheet, way.id)):
        return bare
    raises = Modifier("raises", max(0, skill.ranks - 1))
    adjusted = bare.plus(raises, *bonuses(sheet, skill), *effects_on(sheet, skill.id))
    return adjusted._replace(skilled=skill.ranks > 0)


def task_footing(scene: Scene, sheet: Sheet, way: Stat | Skill) -> Footing:
    """Give the footing for any roll but an attack, with its modifiers."""
    attribute = way.first_stat if isinstance(way, Skill) else way.id
    return footing(sheet, way).plus(
        *stat_modifiers(scene, sheet, attribute, _ATTRIBUTE_FOR),
        *(scene.modifiers(sheet, Target.SKILL, way.id) if isinstance(way, Skill) else ()),
    )


def skill_of(sheet: Sheet, skill_id: str) -> Skill | None:
    return next((skill for skill in sheet.all(Skill) if skill.id == skill_id), None)


def starting_hp(sheet: Sheet) -> Derived:
    return Derived((stat(sheet, "st"),)).plus(effects_on(sheet, Effect.HP))


def protection(sheet: Sheet) -> Derived:
    return armour(sheet).plus(effects_on(sheet, Effect.ARMOUR))


def score(sheet: Sheet, role: Role) -> int:
    return stat(sheet, _ATTRIBUTE_FOR[role]).amount
