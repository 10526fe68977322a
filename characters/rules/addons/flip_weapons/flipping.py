"""Who can flip a weapon, and the flip itself."""

from characters.rules.addons.flip_weapons.weapon import FlipWeapon, Trigger
from characters.rules.events import ChangingOwner, CharacterEvent, emit
from characters.rules.rows import Template
from characters.rules.scene import Play, Scene
from sessions.engine.inputs import Flag
from sessions.engine.moves import Guard

SLAYERS_ONLY = Flag("slayers-only", "Only Monster Slayers can flip a weapon")
SLAYER_TRACK = "monster-slayer"


class Flipped(CharacterEvent):
    """A weapon of theirs has flipped."""


def can_flip(scene: Scene, weapon: FlipWeapon) -> str | None:
    is_slayer = any(each.track == SLAYER_TRACK for each in scene.sheet_of(weapon).all(Template))
    if scene.option(SLAYERS_ONLY) and not is_slayer:
        return f"Only a Monster Slayer can flip {weapon.up.name}."
    return None


def flips_on(trigger: Trigger) -> Guard:
    def guard(scene: Scene, weapon: FlipWeapon) -> str | None:
        if weapon.up.trigger is not trigger:
            return f"{weapon.up.name} cannot do that."
        return can_flip(scene, weapon)

    return guard


def fire(play: Play, weapon: FlipWeapon, face: str) -> None:
    """Nothing happens if that face is no longer up, so one attack cannot flip it back again."""
    now = play.scene.find(weapon.key)
    if not (isinstance(now, FlipWeapon) and now.showing == face):
        return
    play.say(f"Trigger: {now.up.flips_on}")
    if now.up.cue and now.up.cue != now.up.flips_on:
        play.say(now.up.cue)
    flip(play, now)
    emit(play, Flipped(play.scene.sheet_of(weapon).character))


def flip(play: Play, weapon: FlipWeapon) -> None:
    # Whatever was on offer belonged to the face that is going down.
    play.withdraw_prompts(weapon)
    play.set(weapon, f"{weapon.up.name} flips to {weapon.down.name}", flipped=not weapon.flipped)


def as_it_changes_hands(play: Play, event: ChangingOwner) -> None:
    if isinstance(event.thing, FlipWeapon):
        play.withdraw_prompts(event.thing)
