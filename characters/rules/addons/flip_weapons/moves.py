"""Using a flip weapon. Triggers that the dice decide fire by themselves; the rest are moves."""

from functools import partial
from typing import Any

from characters.rules.addons.flip_weapons.weapon import (
    MOST_WOUNDS,
    WEAPONS,
    FlipWeapon,
    Quirk,
    Trigger,
    weapon_picker,
)
from characters.rules.aiming import aim_inputs, attacks_at
from characters.rules.attacks import Attack, Weapon, strike
from characters.rules.catalogue import give
from characters.rules.roles import foe_saves
from characters.rules.rows import Damage
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character
from sessions.engine.dice import Dice
from sessions.engine.inputs import Number
from sessions.engine.moves import By, Guard, move
from sessions.engine.rolls import Outcome, Tone, Verdict, roll

BLEEDING = Outcome("bleeding", Tone.PLAIN)
CLOSED = Outcome("closed", Tone.PLAIN)


def _flips_on(trigger: Trigger) -> Guard:
    def guard(scene: Scene, weapon: FlipWeapon) -> str | None:
        return None if weapon.up.trigger is trigger else f"{weapon.up.name} cannot do that."

    return guard


def _does_harm(scene: Scene, weapon: FlipWeapon) -> str | None:
    return f"{weapon.up.name} does no violence." if weapon.up.damage is Damage.NONE else None


@move("flip.attack", "Attack", on=FlipWeapon, inputs=aim_inputs, guards=[_does_harm], sight=None)
def attack(play: Play, weapon: FlipWeapon, **aim: Any) -> None:
    play.title = f"attacks with {weapon.up.name}"
    _strike(play, weapon, weapon.up.damage, **aim)


def after_a_hit(play: Play, attack: Attack) -> Attack:
    weapon = play.scene.find(attack.weapon.key)
    if isinstance(weapon, FlipWeapon):
        if weapon.up.quirk is Quirk.BLEEDS:
            play.add(weapon, "wounds", 1, label="Bleeding wounds", most=MOST_WOUNDS)
        if weapon.up.trigger is {1: Trigger.LOWEST, 6: Trigger.HIGHEST}.get(attack.natural):
            _fire(play, weapon)
    return attack


@move(
    "flip.snare",
    "Disarm, tangle or trip",
    on=FlipWeapon,
    inputs=partial(aim_inputs, backstab=False),
    guards=[_flips_on(Trigger.SNARE)],
    sight=None,
)
def snare(play: Play, weapon: FlipWeapon, **aim: Any) -> None:
    play.title = f"tries to snare a foe with {weapon.up.name}"
    if _strike(play, weapon, Damage.DANGEROUS, **aim):
        _fire(play, weapon)


@move(
    "flip.riposte",
    "Riposte",
    on=FlipWeapon,
    inputs=partial(aim_inputs, backstab=False),
    guards=[_flips_on(Trigger.RIPOSTE)],
    sight=None,
)
def riposte(play: Play, weapon: FlipWeapon, **aim: Any) -> None:
    """The weapon flips whether or not the backstab lands."""
    play.title = f"ripostes with {weapon.up.name}"
    _strike(play, weapon, weapon.up.damage, backstab=True, **aim)
    _fire(play, weapon)


@move(
    "flip.lullaby",
    "Play it",
    on=FlipWeapon,
    inputs=[Number("listeners", "Listeners with no speech", least=1, most=30, initial=1)],
    guards=[_flips_on(Trigger.LULLABY)],
    sight=None,
    filed_as="Play a lullaby",
)
def lullaby(play: Play, weapon: FlipWeapon, *, listeners: int) -> None:
    play.title = f"plays {weapon.up.name}"
    saves = [foe_saves(play, f"Listener {n + 1}", otherwise="sleeps") for n in range(listeners)]
    if any(saves):
        _fire(play, weapon)


@move(
    "flip.story",
    "It happens",
    on=FlipWeapon,
    guards=[_flips_on(Trigger.STORY)],
    filed_as="Flip a weapon",
)
def story(play: Play, weapon: FlipWeapon) -> None:
    play.title = f"flips {weapon.up.name}"
    if weapon.up.quirk is Quirk.BLEEDS:
        play.add(weapon, "wounds", -weapon.wounds, label="Bleeding wounds")
    _fire(play, weapon)


@move("flip.by-hand", "Flip by hand", on=FlipWeapon, filed_as="Flip a weapon")
def by_hand(play: Play, weapon: FlipWeapon) -> None:
    play.title = f"flips {weapon.up.name} by hand"
    _flip(play, weapon)


@roll(
    "bleeding",
    Number("wounds", "Wounds", least=1, most=MOST_WOUNDS, initial=2),
    outcomes=[BLEEDING, CLOSED],
    prices={"damage": "Damage"},
)
def bleeding(dice: Dice, *, wounds: int) -> Verdict:
    """Each wound rolls by itself: a 5 or 6 closes it, and anything else is 1 damage."""
    damage = dice.hits(wounds, 6, at_most=4)
    return Verdict(BLEEDING if damage else CLOSED, damage, facts={"damage": damage})


def _has_drawn_blood(scene: Scene, weapon: FlipWeapon) -> str | None:
    return None if weapon.wounds else "No wound is bleeding."


@move("flip.bleed", "Roll the wounds", on=FlipWeapon, guards=[_has_drawn_blood], sight=None)
def bleed(play: Play, weapon: FlipWeapon) -> None:
    play.title = "sees whether the wounds close"
    verdict = bleeding(play.dice, wounds=weapon.wounds)
    closed = weapon.wounds - verdict.throw
    play.report(verdict, f"{closed} closed, {verdict.throw} damage from bleeding")
    play.add(weapon, "wounds", -closed, label="Bleeding wounds")


def _must_be_dreadful(scene: Scene, weapon: FlipWeapon) -> str | None:
    return None if weapon.up.quirk is Quirk.DREAD else f"{weapon.up.name} frightens nobody."


@move("flip.dread", "A foe meets its eyes", on=FlipWeapon, guards=[_must_be_dreadful], sight=None)
def dread(play: Play, weapon: FlipWeapon) -> None:
    play.title = f"lets {weapon.up.name} stare"
    foe_saves(play, "The foe", otherwise="is afraid")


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


def _strike(play: Play, weapon: FlipWeapon, damage: Damage, **aim: Any) -> bool:
    wielded = Weapon(weapon.up.name, damage, key=weapon.key)
    struck = [
        strike(play, each) for each in attacks_at(play.scene.sheet_of(weapon).key, wielded, **aim)
    ]
    return any(each and each.hit for each in struck)


def _fire(play: Play, weapon: FlipWeapon) -> None:
    play.say(f"Trigger: {weapon.up.flips_on}")
    if weapon.up.cue and weapon.up.cue != weapon.up.flips_on:
        play.say(weapon.up.cue)
    _flip(play, weapon)


def _flip(play: Play, weapon: FlipWeapon) -> None:
    play.set(weapon, f"{weapon.up.name} flips to {weapon.down.name}", flipped=not weapon.flipped)


MOVES = (attack, snare, riposte, lullaby, story, by_hand, bleed, dread, grant)
