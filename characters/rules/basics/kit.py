"""Gear and conditions: taking them on, and attacking with what is to hand."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from characters.rules.attacks import FISTS, Weapon
from characters.rules.basics.edits import BY_HAND
from characters.rules.catalogue import Catalogue, give
from characters.rules.combat.aiming import aim_inputs, can_act, can_close_in, strike_each
from characters.rules.conditions import give_condition
from characters.rules.items import Item
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character
from sessions.engine.calendar import YEAR
from sessions.engine.inputs import Choice, Input, Number
from sessions.engine.moves import move
from sessions.engine.refusals import Refusal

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
_ROUNDS = Number("rounds", "Or rounds", least=1, most=999, required=False)


def describe(scene: Scene, item: Item) -> str:
    return ". ".join(filter(None, [item.deals_in(scene.rules.ruleset.weapon_kinds), item.text]))


def gear_picker(scene: Scene) -> Choice:
    return scene.rules.ruleset.gear.picker(scene, "item", "Item", note=partial(describe, scene))


@move(
    "gear.add",
    "Add gear",
    on=Character,
    inputs=lambda scene, character: [gear_picker(scene)],
)
def add_item(play: Play, character: Character, **choices: Any) -> None:
    play.title = "picks something up"
    give(play, play.scene.rules.ruleset.gear.checked(play.scene, choices, "item", character.key))


def _condition_inputs(scene: Scene, character: Character) -> Sequence[Input]:
    return [CONDITIONS.picker(scene, "condition", "Condition"), _MINUTES, _ROUNDS]


@move("condition.add", "Add a condition", on=Character, inputs=_condition_inputs, allows_foes=True)
def add_condition(
    play: Play, character: Character, *, minutes: int | None, rounds: int | None, **choices: Any
) -> None:
    condition = CONDITIONS.checked(play.scene, choices, "condition", character.key)
    _one_clock(minutes, rounds)
    play.title = "has a new condition"
    give_condition(play, character.key, condition, rounds=rounds or 0, minutes=minutes)


@move(
    "condition.time", "Set when it ends", on=Condition, inputs=[_MINUTES, _ROUNDS], allows_foes=True
)
def time_condition(
    play: Play, condition: Condition, *, minutes: int | None, rounds: int | None
) -> None:
    _one_clock(minutes, rounds)
    timed = replace(condition, ends_at=play.scene.table.from_now(minutes), rounds=rounds or 0)
    play.title = BY_HAND
    wording = f"{condition.name} lasts {timed.time_left or 'until it is removed'}"
    play.set(condition, wording, ends_at=timed.ends_at, rounds=timed.rounds)


def _one_clock(minutes: int | None, rounds: int | None) -> None:
    if minutes and rounds:
        raise Refusal("Give minutes or rounds, but not both.", field="rounds")


def _can_be_wielded(scene: Scene, item: Item) -> str | None:
    if not item.deals:
        return f"{item.name} is not a weapon."
    return None if item.quantity else f"There is no {item.name} left."


@move(
    "attack",
    "Attack",
    on=Item,
    inputs=aim_inputs,
    guards=[_can_be_wielded, can_act, can_close_in],
    sight=None,
)
def attack(play: Play, item: Item, **aim: Any) -> None:
    play.title = f"attacks with {item.name}"
    strike_each(play, play.scene.sheet_of(item).key, Weapon.of(item), **aim)


@move(
    "attack.unarmed",
    "Strike unarmed",
    on=Character,
    inputs=aim_inputs,
    guards=[can_act, can_close_in],
    sight=None,
    search_label="Attack",
)
def strike_unarmed(play: Play, character: Character, **aim: Any) -> None:
    play.title = "strikes unarmed"
    strike_each(play, character.key, FISTS, **aim)


MOVES = (add_item, add_condition, time_condition, attack, strike_unarmed)
