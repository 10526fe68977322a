"""Gear: adding it, attacking with it, and inheriting it from the dead."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from characters.rules.attacks import FISTS, Weapon
from characters.rules.catalogue import Catalogue, give, need_room
from characters.rules.combat.aiming import aim_inputs, can_act, can_close_in, strike_each
from characters.rules.events import pass_on
from characters.rules.items import Item
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Nature, Sheet, Thing
from sessions.engine.inputs import Choice, Input, Option
from sessions.engine.moves import move

GEAR = Catalogue.load(Item(), "characters.rules", "content/gear.toml")


def describe(scene: Scene, item: Item) -> str:
    return ". ".join(filter(None, [item.deals_in(scene.rules.ruleset.weapon_kinds), item.text]))


def gear_picker(scene: Scene) -> Choice:
    return scene.rules.ruleset.gear.picker(scene, "item", "Item", note=partial(describe, scene))


@move("gear.add", "Add gear", on=Character, inputs=lambda scene, character: [gear_picker(scene)])
def add_item(play: Play, character: Character, **choices: Any) -> None:
    play.title = "picks something up"
    give(play, play.scene.rules.ruleset.gear.checked(play.scene, choices, "item", character.key))


def _can_be_wielded(scene: Scene, item: Item) -> str | None:
    if not item.deals:
        return f"{item.name} is not a weapon."
    return None if item.quantity else f"There is no {item.name} left."


_attack_move = partial(move, inputs=aim_inputs, sight=None, search_label="Attack")


@_attack_move("attack", "Attack", on=Item, guards=[_can_be_wielded, can_act, can_close_in])
def attack(play: Play, item: Item, **aim: Any) -> None:
    play.title = f"attacks with {item.name}"
    strike_each(play, play.scene.sheet_of(item).key, Weapon.of(item), **aim)


@_attack_move("attack.unarmed", "Strike unarmed", on=Character, guards=[can_act, can_close_in])
def strike_unarmed(play: Play, character: Character, **aim: Any) -> None:
    play.title = "strikes unarmed"
    strike_each(play, character.key, FISTS, **aim)


def dead_with_belongings(scene: Scene) -> list[Sheet]:
    dead = (sheet for sheet in scene.sheets.values() if sheet.character.dead)
    return [sheet for sheet in dead if sheet.all(Thing) or sheet.character.money]


def _inherit_inputs(scene: Scene, heir: Character) -> Sequence[Input]:
    dead = dead_with_belongings(scene)
    options = [Option(thing.key, thing.name) for sheet in dead for thing in sheet.all(Thing)]
    options += [Option(each.key, f"{each.name}'s money") for each in dead if each.character.money]
    return [Choice("thing", "What was left", options=options)]


def _can_inherit(scene: Scene, heir: Character) -> str | None:
    if heir.nature is not Nature.PERSON:
        return f"{heir.name} will not last long enough to keep it."
    return None if dead_with_belongings(scene) else "The dead have left nothing."


@move(
    "death.take",
    "Take",
    on=Character,
    inputs=_inherit_inputs,
    guards=[_can_inherit],
    search_label="Inherit",
)
def inherit(play: Play, heir: Character, *, thing: str) -> None:
    """Take a thing from the dead or, if `thing` is a dead character's key, their money."""
    left = play.scene.find(thing)
    if isinstance(left, Thing):
        need_room(play.scene, heir.key)
        play.title = f"takes up {play.scene.sheet_of(left).name}'s {left.name}"
        pass_on(play, left, heir.key, f"{heir.name} now has {left.name}")
    elif isinstance(left, Character):
        play.title = f"takes {left.name}'s money"
        play.add(left, "money", -left.money)
        play.add(heir, "money", left.money, label="Money")


MOVES = (add_item, attack, strike_unarmed, inherit)
