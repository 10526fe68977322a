"""The feats that do more than raise skills. A sheet's copy is known by its name."""

from collections.abc import Iterator
from enum import StrEnum

from characters.rules.modifiers import Modifier
from characters.rules.rows import Feat
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.text.typed import same_name


class Knack(StrEnum):
    WEAPON_TRAINING = "Weapon Training"
    WEAPON_FINESSE = "Weapon Finesse"
    POWER_ATTACK = "Power Attack"
    CLEAVE = "Cleave"
    SNEAK_ATTACK = "Sneak Attack"
    IMPROVED_CRITICAL = "Improved Critical"
    IMPROVED_INITIATIVE = "Improved Initiative"
    BRAWLER = "Brawler"
    DODGE = "Dodge"
    ROLL_WITH_IT = "Roll With It"
    RAGE = "Rage"
    SECOND_WIND = "Second Wind"
    JACK_OF_ALL_TRADES = "Jack of All Trades"
    SOUND_SLEEPER = "Sound Sleeper"
    DIEHARD = "Diehard"
    FINEST_HOUR = "Finest Hour"
    MAGIC_MISSILE = "Magic Missile"
    MAGE_ARMOUR = "Mage Armour"
    CURE_WOUNDS = "Cure Wounds"

    def is_on(self, sheet: Sheet) -> bool:
        return any(same_name(feat.name, self) for feat in sheet.all(Feat))


def improved_initiative(scene: Scene, sheet: Sheet, _: None) -> Iterator[Modifier]:
    if Knack.IMPROVED_INITIATIVE.is_on(sheet):
        yield Modifier(Knack.IMPROVED_INITIATIVE, 4)
