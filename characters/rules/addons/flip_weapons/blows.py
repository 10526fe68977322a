"""Swinging a flip weapon, and what follows a hit: wounds, and the triggers that the dice decide."""

from typing import Any

from characters.rules.addons.flip_weapons import afflictions, bleeding, kills
from characters.rules.addons.flip_weapons.flipping import can_flip, fire
from characters.rules.addons.flip_weapons.weapon import FlipWeapon, Quirk, Side, Trigger
from characters.rules.attacks import Attack, Weapon
from characters.rules.combat.aiming import attacks_at
from characters.rules.combat.stages import strike
from characters.rules.items import Damage
from characters.rules.scene import Play

NOTE = "flip-weapons"
FACES_THAT_FIRE = {Trigger.LOWEST: 1, Trigger.HIGHEST: 6}


def swing(play: Play, weapon: FlipWeapon, *, snare: str = "", **aim: Any) -> None:
    """Each attack notes the face that was swung, since the weapon may flip before it lands."""
    wielded = Weapon(
        weapon.up.name, Damage.DANGEROUS if snare else weapon.up.damage, key=weapon.key
    )
    for attack in attacks_at(play.scene.sheet_of(weapon).key, wielded, **aim):
        strike(play, attack.noting(NOTE, {"face": weapon.showing, "snare": snare}))


def after_a_hit(play: Play, attack: Attack) -> Attack:
    weapon = play.scene.find(attack.weapon.key)
    if not (isinstance(weapon, FlipWeapon) and weapon.owner == attack.attacker):
        return attack
    note = attack.notes.get(NOTE, {})
    face, snare = note.get("face", weapon.showing), note.get("snare")
    side = weapon.side(face)
    if side.quirk is Quirk.BLEEDS:
        bleeding.open_a_wound(play, attack, weapon)
    if can_flip(play.scene, weapon):
        return attack
    if snare:
        afflictions.ensnare(play, attack, snare)
        fire(play, weapon, face)
    elif _die_fires(play, attack, side):
        if side.trigger is Trigger.HIGHEST:
            afflictions.knock(play, attack)
        fire(play, weapon, face)
    elif side.flips_on_a_kill:
        kills.claim(play, weapon.key, attack.target)
    return attack


def _die_fires(play: Play, attack: Attack, side: Side) -> bool:
    if side.trigger not in FACES_THAT_FIRE:
        return False
    if not (natural := attack.natural):
        natural = play.dice.die(6)
        play.say(f"For the trigger alone: {natural}")
    return natural == FACES_THAT_FIRE[side.trigger]
