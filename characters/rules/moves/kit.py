"""Gear and conditions: taking them on, and attacking with what is to hand."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from characters.rules.attacks import AIM, BACKSTAB, Attack, Weapon, strike
from characters.rules.catalogue import Catalogue, give
from characters.rules.moves.edits import BY_HAND
from characters.rules.rows import Condition, Damage, Item
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character
from sessions.engine.calendar import YEAR, moment
from sessions.engine.inputs import Input, Number
from sessions.engine.moves import move

GEAR = Catalogue.load(Item(), "characters.rules", "content/gear.toml")
CONDITIONS = Catalogue.load(Condition(), "characters.rules", "content/conditions.toml")

_MINUTES = Number(
    "minutes",
    "Minutes from now",
    least=1,
    most=YEAR,
    required=False,
    hint="How long it lasts. Left empty, it lasts until it is removed.",
)


def describe(item: Item) -> str:
    return item.text if item.damage is Damage.NONE else f"{item.damage.label}. {item.text}"


@move(
    "gear.add",
    "Add gear",
    on=Character,
    inputs=lambda scene, character: [GEAR.picker(scene, "item", "Item", note=describe)],
)
def add_item(play: Play, character: Character, **choices: Any) -> None:
    play.title = "picks something up"
    give(play, GEAR.checked(play.scene, choices, "item", character.key))


def _condition_inputs(scene: Scene, character: Character) -> Sequence[Input]:
    return [CONDITIONS.picker(scene, "condition", "Condition"), _MINUTES]


@move("condition.add", "Add a condition", on=Character, inputs=_condition_inputs)
def add_condition(play: Play, character: Character, *, minutes: int | None, **choices: Any) -> None:
    condition = CONDITIONS.checked(play.scene, choices, "condition", character.key)
    play.title = "has a new condition"
    give(play, replace(condition, ends_at=play.scene.table.from_now(minutes)))


@move("condition.time", "Set when it ends", on=Condition, inputs=[_MINUTES])
def time_condition(play: Play, condition: Condition, *, minutes: int | None) -> None:
    ends_at = play.scene.table.from_now(minutes)
    play.title = BY_HAND
    until = moment(ends_at) if ends_at else "it is removed"
    play.set(condition, f"{condition.name} lasts until {until}", ends_at=ends_at)


def _can_be_wielded(scene: Scene, item: Item) -> str | None:
    if item.damage is Damage.NONE:
        return f"{item.name} is not a weapon."
    return None if item.quantity else f"There is no {item.name} left."


@move("attack", "Attack", on=Item, inputs=[*AIM, BACKSTAB], guards=[_can_be_wielded], sight=None)
def attack(play: Play, item: Item, **aim: Any) -> None:
    play.title = f"attacks with {item.name}"
    weapon = Weapon(item.name, item.damage, item.ranged, item.key)
    strike(play, Attack(play.scene.sheet_of(item).key, weapon, **aim))


@move(
    "attack.unarmed",
    "Strike unarmed",
    on=Character,
    inputs=[*AIM, BACKSTAB],
    sight=None,
    filed_as="Attack",
)
def strike_unarmed(play: Play, character: Character, **aim: Any) -> None:
    play.title = "strikes unarmed"
    strike(play, Attack(character.key, Weapon("Fists", Damage.AWKWARD), **aim))


MOVES = (add_item, add_condition, time_condition, attack, strike_unarmed)
