"""How much Stamina a level lets a character spend, which a house rule ties to their class."""

from fractions import Fraction
from math import ceil

from characters.rules.creation.classes import Class, class_of
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.inputs import Flag

BY_CLASS = Flag("rush-by-class", "Class limits the dice of a Rush")

_DICE_A_LEVEL = {
    Class.FIGHTER: Fraction(1),
    Class.CLERIC: Fraction(2, 3),
    Class.THIEF: Fraction(2, 3),
    Class.WIZARD: Fraction(1, 3),
}


def dice_for_level(scene: Scene, sheet: Sheet) -> int:
    chosen = class_of(sheet) if scene.option(BY_CLASS) else None
    return ceil(sheet.character.level * _DICE_A_LEVEL[chosen or Class.FIGHTER])
