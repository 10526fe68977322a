"""BILL's riposte. In a fight a foe's miss is the opening for it, which a prompt holds."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from characters.rules.addons.flip_weapons.blows import swing
from characters.rules.addons.flip_weapons.flipping import fire, flips_on
from characters.rules.addons.flip_weapons.weapon import FlipWeapon, Trigger
from characters.rules.attacks import MODIFIER, Attack
from characters.rules.combat.aiming import (
    aim_inputs,
    can_close_in,
    can_react,
    react,
    why_not_aim_at,
    within_reach,
)
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from sessions.engine.inputs import Choice, Choices, Input, Option
from sessions.engine.moves import move

_is_a_bill = flips_on(Trigger.RIPOSTE)


def against(foe: Sheet) -> tuple[str, Choices]:
    return f"Riposte against {foe.name}", {"targets": [foe.key]}


def openings(scene: Scene, weapon: FlipWeapon) -> list[Sheet]:
    """The foes who have missed its bearer, and are still there to be struck."""
    offered = (answer for each in scene.open_prompts(riposte, weapon) for answer in each.answers)
    keys = {key for _, choices in offered for key in choices["targets"]}
    return [each for each in within_reach(scene, scene.sheet_of(weapon)) if each.key in keys]


def after_a_miss(play: Play, attack: Attack) -> Attack:
    foe, bearer = play.scene.sheets[attack.attacker], attack.victim(play.scene)
    if bearer and bearer.is_fighting and foe.is_foe and not (attack.weapon.ranged or attack.role):
        for weapon in bearer.all(FlipWeapon):
            if not (_is_a_bill(play.scene, weapon) or can_react(play.scene, weapon)):
                _offer(play, weapon, foe)
    return attack


def let_openings_pass(play: Play, bearer: Sheet) -> None:
    for weapon in bearer.all(FlipWeapon):
        play.withdraw_prompts(weapon, riposte)


def _offer(play: Play, weapon: FlipWeapon, foe: Sheet) -> None:
    """One prompt holds every opening, since the weapon can take only one of them."""
    others = [each for each in openings(play.scene, weapon) if each.key != foe.key]
    play.withdraw_prompts(weapon)
    question = f"{foe.name} has missed. Riposte with {weapon.up.name}?"
    seats, answers = play.scene.seats_of(weapon), [against(each) for each in (foe, *others)]
    play.ask(question, riposte, weapon, seats=seats, optional=True, answers=answers)


def _aim(scene: Scene, weapon: FlipWeapon) -> Sequence[Input]:
    if options := [Option(foe.key, foe.name) for foe in openings(scene, weapon)]:
        why_not = partial(why_not_aim_at, scene)
        return [Choice("targets", "Target", options=options, most=1, why_not=why_not), MODIFIER]
    return aim_inputs(scene, weapon, backstab=False)


def _has_an_opening(scene: Scene, weapon: FlipWeapon) -> str | None:
    sheet = scene.sheet_of(weapon)
    if sheet.is_fighting and not openings(scene, weapon):
        return f"No foe has just missed {sheet.name}."
    return None


@move(
    "flip.riposte",
    "Riposte",
    on=FlipWeapon,
    inputs=_aim,
    guards=[_is_a_bill, can_react, can_close_in, _has_an_opening],
    sight=None,
)
def riposte(play: Play, weapon: FlipWeapon, **aim: Any) -> None:
    """The weapon flips whether or not the backstab lands."""
    play.title = f"ripostes with {weapon.up.name}"
    react(play, play.scene.sheet_of(weapon))
    swing(play, weapon, backstab=True, **aim)
    fire(play, weapon, weapon.showing)
