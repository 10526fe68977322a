"""Each model mirrors a record of `characters.rules`, field for field."""

from characters.models.addons import FlipWeapon, Invention, Orb, Tale
from characters.models.fights import Fight, Place, Profile
from characters.models.sheets import (
    Ability,
    Background,
    Character,
    Condition,
    Draft,
    Feat,
    Item,
    Pool,
    Skill,
    Stat,
    Template,
)

__all__ = [
    "Ability",
    "Background",
    "Character",
    "Condition",
    "Draft",
    "Feat",
    "Fight",
    "FlipWeapon",
    "Invention",
    "Item",
    "Orb",
    "Place",
    "Pool",
    "Profile",
    "Skill",
    "Stat",
    "Tale",
    "Template",
]
