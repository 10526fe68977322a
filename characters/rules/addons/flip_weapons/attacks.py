"""Attacks with a flip weapon: plain blows, snares and ripostes, and the triggers that they fire."""

from functools import partial
from typing import Any

from characters.rules.addons.flip_weapons import afflictions
from characters.rules.addons.flip_weapons.afflictions import SNARES
from characters.rules.addons.flip_weapons.weapon import FlipWeapon, Quirk, Trigger, WeaponSide
from characters.rules.attacks import MODIFIER, Attack, Weapon
from characters.rules.combat import aiming
from characters.rules.combat.aiming import aim_inputs, why_not_act, why_not_melee, why_not_react
from characters.rules.combat.stages import run_attack
from characters.rules.items import Damage
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from sessions.engine.inputs import Choice, Choices, Input, Option
from sessions.engine.moves import move

NOTE = "flip-weapons"  # The key of this add-on's note on an attack.
FACES_THAT_FIRE = {Trigger.LOWEST: 1, Trigger.HIGHEST: 6}

HOW = Choice("how", "How", options=[Option(each, each.title()) for each in SNARES], initial="trip")

_why_not_riposte = Trigger.RIPOSTE.must_be_up


def _swing(play: Play, weapon: FlipWeapon, *, snare: str = "", **aim: Any) -> None:
    """Attack each target, noting the face that is up, since it may flip before the blow lands."""
    damage = Damage.DANGEROUS if snare else weapon.up.damage
    wielded = Weapon(weapon.up.name, damage, key=weapon.key)
    for attack in aiming.make_attacks(play.scene.sheet_of(weapon).key, wielded, **aim):
        run_attack(play, attack.with_note(NOTE, {"face": weapon.showing, "snare": snare}))


def after_a_hit(play: Play, attack: Attack) -> Attack:
    """Open any wound, and fire the trigger of the face that was swung if the hit meets it."""
    weapon = play.scene.find(attack.weapon.key)
    if not (isinstance(weapon, FlipWeapon) and weapon.owner == attack.attacker):
        return attack
    note = attack.notes.get(NOTE, {})
    face, snare = note.get("face", weapon.showing), note.get("snare")
    side = weapon.side(face)
    if side.quirk is Quirk.BLEEDS:
        afflictions.open_a_wound(play, attack, weapon)
    if weapon.why_not_flip(play.scene):
        return attack
    if snare:
        afflictions.ensnare(play, attack, snare)
        weapon.fire_trigger(play, face)
    elif _die_fires(play, attack, side):
        if side.trigger is Trigger.HIGHEST:
            afflictions.ask_which_way_knocked(play, attack)
        weapon.fire_trigger(play, face)
    elif side.flips_on_a_kill:
        afflictions.check_for_kill(play, weapon.key, attack.target)
    return attack


def _die_fires(play: Play, attack: Attack, side: WeaponSide) -> bool:
    """Return whether the damage die fires the trigger, throwing a d6 if there was none."""
    if side.trigger not in FACES_THAT_FIRE:
        return False
    if not (natural := attack.natural):
        natural = play.dice.die(6)
        play.say(f"For the trigger alone: {natural}")
    return natural == FACES_THAT_FIRE[side.trigger]


def _must_deal_damage(scene: Scene, weapon: FlipWeapon) -> str | None:
    return f"{weapon.up.name} does no violence." if weapon.up.damage is Damage.NONE else None


@move(
    "flip.attack",
    "Attack",
    inputs=aim_inputs,
    guards=[_must_deal_damage, why_not_act, why_not_melee],
    sight=None,
)
def weapon_attack(play: Play, weapon: FlipWeapon, **aim: Any) -> None:
    play.title = f"attacks with {weapon.up.name}"
    _swing(play, weapon, **aim)


def _snare_inputs(scene: Scene, weapon: FlipWeapon) -> list[Input]:
    """Ask for the kind of snare only if there is a target with a sheet to apply it to."""
    aim = aim_inputs(scene, weapon, backstab=False)
    return [HOW, *aim] if aiming.within_reach(scene, scene.sheet_of(weapon)) else aim


@move(
    "flip.snare",
    "Disarm, tangle or trip",
    inputs=_snare_inputs,
    guards=[Trigger.SNARE.must_be_up, why_not_act, why_not_melee],
    sight=None,
)
def snare_attack(play: Play, weapon: FlipWeapon, *, how: str = HOW.initial, **aim: Any) -> None:
    play.title = f"tries to snare a foe with {weapon.up.name}"
    _swing(play, weapon, snare=how, **aim)


def riposte_answer(foe: Sheet) -> tuple[str, Choices]:
    """Return the label and choices of a button that ripostes against the foe."""
    return f"Riposte against {foe.name}", {"targets": [foe.key]}


def openings(scene: Scene, weapon: FlipWeapon) -> list[Sheet]:
    """Return the foes who have missed the weapon's bearer and can still be struck."""
    offered = (answer for each in scene.open_prompts(riposte, weapon) for answer in each.answers)
    keys = {key for _, choices in offered for key in choices["targets"]}
    return [foe for foe in aiming.within_reach(scene, scene.sheet_of(weapon)) if foe.key in keys]


def after_a_miss(play: Play, attack: Attack) -> Attack:
    """Offer a riposte to a character whom a foe has missed in melee."""
    foe, bearer = play.scene.sheets[attack.attacker], attack.victim(play.scene)
    if bearer and bearer.is_fighting and foe.is_foe and not (attack.weapon.ranged or attack.role):
        for weapon in bearer.all(FlipWeapon):
            if not (_why_not_riposte(play.scene, weapon) or why_not_react(play.scene, weapon)):
                _offer_riposte(play, weapon, foe)
    return attack


def withdraw_ripostes(play: Play, bearer: Sheet) -> None:
    for weapon in bearer.all(FlipWeapon):
        play.withdraw_prompts(weapon, riposte)


def _offer_riposte(play: Play, weapon: FlipWeapon, foe: Sheet) -> None:
    """Ask one question that lists every opening, because the weapon can take only one."""
    others = [each for each in openings(play.scene, weapon) if each.key != foe.key]
    play.withdraw_prompts(weapon)
    question = f"{foe.name} has missed. Riposte with {weapon.up.name}?"
    answers = [riposte_answer(each) for each in (foe, *others)]
    play.ask(question, riposte, weapon, to_player=True, optional=True, answers=answers)


def _riposte_inputs(scene: Scene, weapon: FlipWeapon) -> list[Input]:
    if options := [Option(foe.key, foe.name) for foe in openings(scene, weapon)]:
        why_not = partial(aiming.why_not_aim_at, scene)
        return [Choice("targets", "Target", options=options, most=1, why_not=why_not), MODIFIER]
    return aim_inputs(scene, weapon, backstab=False)


def _must_have_an_opening(scene: Scene, weapon: FlipWeapon) -> str | None:
    sheet = scene.sheet_of(weapon)
    if sheet.is_fighting and not openings(scene, weapon):
        return f"No foe has just missed {sheet.name}."
    return None


@move(
    "flip.riposte",
    "Riposte",
    inputs=_riposte_inputs,
    guards=[_why_not_riposte, why_not_react, why_not_melee, _must_have_an_opening],
    sight=None,
)
def riposte(play: Play, weapon: FlipWeapon, **aim: Any) -> None:
    """Make a backstab as a reaction. The weapon flips whether or not it hits."""
    play.title = f"ripostes with {weapon.up.name}"
    aiming.react(play, play.scene.sheet_of(weapon))
    _swing(play, weapon, backstab=True, **aim)
    weapon.fire_trigger(play, weapon.showing)
