"""Each model mirrors a record of `characters.rules`, field for field."""

from characters.models.addons import FlipWeapon, Invention, Orb, Tale
from characters.models.sheets import (
    Background,
    Character,
    Condition,
    Draft,
    Feat,
    Item,
    Skill,
    Stat,
    Template,
)

__all__ = [
    "Background",
    "Character",
    "Condition",
    "Draft",
    "Feat",
    "FlipWeapon",
    "Invention",
    "Item",
    "Orb",
    "Skill",
    "Stat",
    "Tale",
    "Template",
]
