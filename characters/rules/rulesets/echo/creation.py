"""Gaining lots, which are edges in a situation: four at the start, and one for each level."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from characters.rules.catalogue import Catalogue, give
from characters.rules.creation.classes import Class, class_of
from characters.rules.rows import Background, Trait
from characters.rules.rulesets.echo.numbers import LOT, SITUATIONS, lots_of
from characters.rules.scene import Play, Scene
from characters.rules.shared import careers
from characters.rules.shared.careers import Levels
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Choice, Choices, Input, Option
from sessions.engine.moves import move
from sessions.engine.text import same_name

_BLANK = Trait(group=LOT)
_PRINTED = Catalogue.load(_BLANK, __package__, "lots.toml").rows
# Each lot's `count` is its place in the list, which identifies it even if it is renamed.
_NUMBERED = [replace(row, count=place) for place, row in enumerate(_PRINTED, start=1)]
# By the id of a situation, the shared backgrounds that are an edge in it.
_BACKGROUNDS_FOR = {
    "pressure": ("Chimney Sweep", "Millwright", "Stargazer"),
    "sneak": ("Cutpurse", "Tomb Robber"),
    "close-combat": ("Caravan Guard", "River Pirate"),
    "missiles": ("Poacher", "Drover"),
    "suffering": ("Barber-Surgeon", "Deserter"),
    "impression": ("Hedge Priest", "Mummer", "Tax Collector"),
}

ADVENTURER = _NUMBERED[0]
CLASSES = {each: [row for row in _NUMBERED if row.name.startswith(each.title())] for each in Class}
_EDGES = [Option("", "Whenever it fits"), *(Option(at, it.name) for at, it in SITUATIONS.items())]
EDGE = Choice("slug", "An edge in", options=_EDGES, required=False)


def _as_a_lot(row: Background) -> Trait:
    (situation,) = (each for each, names in _BACKGROUNDS_FOR.items() if row.name in names)
    return Trait(group=LOT, slug=situation, name=row.name, text=row.text, origin=row.origin)


BACKGROUNDS = Catalogue(
    _BLANK, [_as_a_lot(row) for row in careers.BACKGROUNDS.rows], "echo.backgrounds", known_by=""
)
CLASS_LOTS = Catalogue.of(_BLANK, _NUMBERED, "echo.lots", known_by="")
EVERY_LOT = Catalogue(_BLANK, [*_NUMBERED, *BACKGROUNDS.rows])


def _as_listed(scene: Scene, lot: Trait) -> Trait:
    """Return Adventurer, or a class's lot, as the GM has reworded it."""
    return next((each for each in CLASS_LOTS.rows_in(scene) if each.count == lot.count), lot)


def edge_note(lot: Trait) -> str:
    return f"Edge: {SITUATIONS[lot.slug].name}" if lot.slug else "An edge whenever it fits"


def _picker_note(lot: Trait) -> str:
    return f"{edge_note(lot)}. {lot.text}"


class LotsStep(careers.BackgroundsStep[Trait]):
    """The step that gives two backgrounds, Adventurer, and the chosen class's first lot."""

    def picker(self, scene: Scene, name: str, label: str) -> Choice:
        return self.catalogue.picker(scene, name, label, note=_picker_note)

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        give(play, _as_listed(play.scene, ADVENTURER), to=character.key, quietly=True)
        super().apply(play, character, choices)
        if chosen := class_of(play.scene.sheet_of(character)):
            give(play, _as_listed(play.scene, CLASSES[chosen][0]), to=character.key, quietly=True)


LOTS_STEP = LotsStep(BACKGROUNDS, "Each is a lot, as are Adventurer and the first of your class.")


def _is_same_lot(one: Trait, other: Trait) -> bool:
    return same_name(one.name, other.name) or 0 < one.count == other.count


def _available_lots(scene: Scene, sheet: Sheet) -> Catalogue[Trait]:
    """Return the next lot of each class, the character's own first, and then the backgrounds."""

    def lacking(rows: Sequence[Trait]) -> list[Trait]:
        held = lots_of(sheet)
        return [row for row in rows if not any(_is_same_lot(row, own) for own in held)]

    classes = sorted(Class, key=lambda each: each is not class_of(sheet))
    next_up = [row for each in classes for row in lacking(CLASSES[each])[:1]]
    listed = [_as_listed(scene, row) for row in (*next_up, *lacking([ADVENTURER]))]
    return Catalogue(_BLANK, [*listed, *lacking(BACKGROUNDS.rows_in(scene))])


def _picker(scene: Scene, character: Character) -> list[Input]:
    lots = _available_lots(scene, scene.sheet_of(character))
    return [lots.picker(scene, LOT, "Lot", owner=character.key, note=_picker_note)]


def _take_lot(play: Play, character: Character, **choices: Any) -> Trait:
    lots = _available_lots(play.scene, play.scene.sheet_of(character))
    return give(play, lots.checked(play.scene, choices, LOT, character.key))


@move("echo.lot.add", "Add a lot", inputs=_picker)
def add_lot(play: Play, character: Character, **choices: Any) -> None:
    play.title = f"gains a lot: {_take_lot(play, character, **choices).name}"


LEVELS = Levels("echo", question="Which lot?", label="Choose a lot", inputs=_picker, gain=_take_lot)
