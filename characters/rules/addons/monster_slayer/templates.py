"""The slayer's four templates, and the GM's awarding of them."""

from collections.abc import Sequence
from typing import Any

from characters.rules.addons.flip_weapons.weapon import WEAPONS, FlipWeapon, weapon_picker
from characters.rules.catalogue import give, need_room
from characters.rules.modifiers import Modifier
from characters.rules.rows import Template
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Input
from sessions.engine.moves import By, move
from sessions.engine.rolls import Origin

TRACK = "monster-slayer"
RESCUER, PROTECTOR = 3, 4
_ABILITIES = {
    "A": "You bear a flip weapon, and know how to fight with it and make it flip.",
    "B": "You can always tell a monster's traces from those of a natural creature.",
    "C": "Rescue. Take a blow meant for someone in reach, at half damage. A flip readies it again.",
    "D": "Against a creature that will hurt another unless you stop it, weapon damage explodes.",
}
TEMPLATES = [
    Template(
        name=f"Monster Slayer {letter}", text=text, origin=Origin.POST, track=TRACK, bonus=0, hp=1
    )
    for letter, text in _ABILITIES.items()
]


def templates(sheet: Sheet) -> list[Template]:
    return sheet.marked(Template, TRACK)


def nth_template(held: int) -> Template:
    """The template that follows the given number of them. None follows the last."""
    return TEMPLATES[min(held, len(TEMPLATES) - 1)]


def save_bonus(scene: Scene, sheet: Sheet, _: None) -> list[Modifier]:
    return [Modifier("slayer", len(templates(sheet)))]


def lacks_a_first_weapon(sheet: Sheet) -> bool:
    return not templates(sheet) and not sheet.all(FlipWeapon)


def _has_more_to_learn(scene: Scene, character: Character) -> str | None:
    has_all = len(templates(scene.sheet_of(character))) >= len(TEMPLATES)
    return f"{character.name} has all four templates." if has_all else None


def _first_weapon(scene: Scene, character: Character) -> Sequence[Input]:
    return [weapon_picker(scene)] if lacks_a_first_weapon(scene.sheet_of(character)) else []


@move(
    "slayer.award-template",
    "Award a slayer template",
    on=Character,
    by=By.GM,
    inputs=_first_weapon,
    guards=[_has_more_to_learn],
)
def award(play: Play, character: Character, **choices: Any) -> None:
    need_room(play.scene, character.key)
    play.title = "is awarded a template"
    held = {template.name for template in templates(play.scene.sheet_of(character))}
    give(play, next(each for each in TEMPLATES if each.name not in held), to=character.key)
    if choices:
        give(play, WEAPONS.checked(play.scene, choices, "weapon", character.key))


MOVES = (award,)
