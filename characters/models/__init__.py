"""Each model mirrors a record of `characters.rules`, field for field."""

from characters.models.addons import FlipWeapon, Invention, Orb, Ritual, Spell, Tale
from characters.models.fights import Fight, Place, Profile
from characters.models.homebrew import Brew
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
    Trait,
)

__all__ = [
    "Ability",
    "Background",
    "Brew",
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
    "Ritual",
    "Skill",
    "Spell",
    "Stat",
    "Tale",
    "Template",
    "Trait",
]
