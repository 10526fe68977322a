"""How much Stamina a level lets a character spend, which a house rule ties to their class."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from characters.rules.catalogue import give, need_room
from characters.rules.rows import Ability
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Choice, Flag, Input, Option
from sessions.engine.moves import move
from sessions.engine.rolls import Origin

BY_CLASS = Flag("rush-by-class", "Class limits the dice of a Rush")


class Class(NamedTuple):
    name: str
    dice_a_level: Fraction
    text: str


FIGHTER = "rush-fighter"
CLASSES = {
    FIGHTER: Class("Fighter", Fraction(1), "A Rush die for every level."),
    "rush-cleric": Class("Cleric", Fraction(2, 3), "Two Rush dice for every three levels."),
    "rush-thief": Class("Thief", Fraction(2, 3), "Two Rush dice for every three levels."),
    "rush-mage": Class("Mage", Fraction(1, 3), "A Rush die for every three levels."),
}


def chosen_class(sheet: Sheet) -> Ability | None:
    return next((each for each in sheet.all(Ability) if each.slug in CLASSES), None)


def dice_for_level(scene: Scene, sheet: Sheet) -> int:
    chosen = chosen_class(sheet) if scene.option(BY_CLASS) else None
    return ceil(sheet.character.level * CLASSES[chosen.slug if chosen else FIGHTER].dice_a_level)


def _class_matters(scene: Scene, character: Character) -> str | None:
    return None if scene.option(BY_CLASS) else "Class makes no difference to a Rush here."


def _classes(scene: Scene, character: Character) -> Sequence[Input]:
    chosen = chosen_class(scene.sheet_of(character))
    options = [Option(slug, each.name, each.text) for slug, each in CLASSES.items()]
    return [Choice("slug", "Class", options=options, initial=chosen.slug if chosen else FIGHTER)]


@move("rush.class", "Choose a class", on=Character, inputs=_classes, guards=[_class_matters])
def choose(play: Play, character: Character, *, slug: str) -> None:
    name, _, text = CLASSES[slug]
    play.title = f"counts as a {name.lower()}"
    if old := chosen_class(play.scene.sheet_of(character)):
        play.set(old, f"{old.name} → {name}", slug=slug, name=name, text=text)
    else:
        need_room(play.scene, character.key)
        give(play, Ability(slug=slug, name=name, text=text, origin=Origin.POST), to=character.key)


MOVES = (choose,)
