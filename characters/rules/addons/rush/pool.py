"""The Rush itself, and the order that it gives a round."""

from characters.rules.pools import left_in
from characters.rules.rows import Pool
from characters.rules.scene import Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.rolls import Origin

POOL = Pool(slug="rush", name="Rush", origin=Origin.POST)

# The effect of the condition that a character has between a fight and their rest.
FADING = "rush-fading"

# A question with more amounts than this to choose from opens a form instead.
MOST_BUTTONS = 6


def rush_of(sheet: Sheet) -> int:
    return left_in(sheet, POOL)


def has_a_rush(scene: Scene, character: Character) -> str | None:
    return None if rush_of(scene.sheet_of(character)) else f"{character.name} has no Rush."


def initiative(scene: Scene, sheet: Sheet) -> tuple[int, int]:
    """By Rush, and then those who have none by Stamina."""
    rush = rush_of(sheet)
    return rush, 0 if rush else sheet.character.hp
