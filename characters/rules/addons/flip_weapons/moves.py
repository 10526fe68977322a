"""Attacking with a flip weapon, flipping it for the story or by hand, and giving one."""

from collections.abc import Sequence
from typing import Any

from characters.rules.addons.flip_weapons.afflictions import SNARES
from characters.rules.addons.flip_weapons.bleeding import COUNT
from characters.rules.addons.flip_weapons.blows import swing
from characters.rules.addons.flip_weapons.flipping import fire, flip, flips_on
from characters.rules.addons.flip_weapons.weapon import (
    WEAPONS,
    FlipWeapon,
    Quirk,
    Trigger,
    weapon_picker,
)
from characters.rules.catalogue import give
from characters.rules.combat.aiming import aim_inputs, can_act, can_close_in, within_reach
from characters.rules.items import Damage
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character
from sessions.engine.inputs import Choice, Input, Option
from sessions.engine.moves import By, move

HOW = Choice("how", "How", options=[Option(each, each.title()) for each in SNARES], initial="trip")


def _does_harm(scene: Scene, weapon: FlipWeapon) -> str | None:
    return f"{weapon.up.name} does no violence." if weapon.up.damage is Damage.NONE else None


@move(
    "flip.attack",
    "Attack",
    on=FlipWeapon,
    inputs=aim_inputs,
    guards=[_does_harm, can_act, can_close_in],
    sight=None,
)
def attack(play: Play, weapon: FlipWeapon, **aim: Any) -> None:
    play.title = f"attacks with {weapon.up.name}"
    swing(play, weapon, **aim)


def _snare_inputs(scene: Scene, weapon: FlipWeapon) -> Sequence[Input]:
    """The kind of snare matters only to a target with a sheet."""
    aim = aim_inputs(scene, weapon, backstab=False)
    return [HOW, *aim] if within_reach(scene, scene.sheet_of(weapon)) else aim


@move(
    "flip.snare",
    "Disarm, tangle or trip",
    on=FlipWeapon,
    inputs=_snare_inputs,
    guards=[flips_on(Trigger.SNARE), can_act, can_close_in],
    sight=None,
)
def snare(play: Play, weapon: FlipWeapon, *, how: str = HOW.initial, **aim: Any) -> None:
    play.title = f"tries to snare a foe with {weapon.up.name}"
    swing(play, weapon, snare=how, **aim)


@move(
    "flip.story",
    "It happens",
    on=FlipWeapon,
    guards=[flips_on(Trigger.STORY), can_act],
    search_label="Flip a weapon",
)
def story(play: Play, weapon: FlipWeapon) -> None:
    play.title = f"flips {weapon.up.name}"
    if weapon.up.quirk is Quirk.BLEEDS:
        play.add(weapon, "wounds", -weapon.wounds, label=COUNT)
    fire(play, weapon, weapon.showing)


@move("flip.by-hand", "Flip by hand", on=FlipWeapon, by=By.GM, search_label="Flip a weapon")
def by_hand(play: Play, weapon: FlipWeapon) -> None:
    """A correction. No trigger has fired, so it recharges nothing."""
    play.title = f"flips {weapon.up.name} by hand"
    flip(play, weapon)


@move(
    "flip.grant",
    "Give a flip weapon",
    on=Character,
    by=By.GM,
    inputs=lambda scene, character: [weapon_picker(scene)],
)
def grant(play: Play, character: Character, **choices: Any) -> None:
    play.title = "comes by a flip weapon"
    give(play, WEAPONS.checked(play.scene, choices, "weapon", character.key))


MOVES = (attack, snare, story, by_hand, grant)
