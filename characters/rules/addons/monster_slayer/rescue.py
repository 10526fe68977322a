"""Rescue: a slayer takes a blow that was meant for an ally, and takes only half of it."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from characters.rules.addons.flip_weapons.flipping import Flipped
from characters.rules.addons.monster_slayer.templates import RESCUER, templates
from characters.rules.attacks import Attack
from characters.rules.combat.aiming import can_react, react
from characters.rules.combat.waiting import paused
from characters.rules.pauses import pause, resume
from characters.rules.pools import add_to, left_in
from characters.rules.rows import Pool
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Nature, Sheet
from sessions.engine.inputs import Flag
from sessions.engine.moves import By, move

READINESS = Pool(slug="rescue", name="Rescue", count=1, most=1)

# An attack's notes: the slayers who have let it pass, and whether one has taken it.
_PASSED, _RESCUED = "monster-slayer.passed", "monster-slayer.rescued"


def is_ready(sheet: Sheet) -> bool:
    is_a_person = sheet.character.nature is Nature.PERSON
    return is_a_person and len(templates(sheet)) >= RESCUER and left_in(sheet, READINESS) > 0


def _rescuers(scene: Scene, attack: Attack) -> list[Sheet]:
    victim = attack.victim(scene)
    is_ally_hit = attack.hit and victim and victim.is_fighting and not victim.is_foe
    if not is_ally_hit or attack.attacker not in scene.sheets:
        return []
    barred = (attack.attacker, attack.target, *attack.notes.get(_PASSED, ()))
    ready = (each for each in scene.fighters if each.key not in barred and is_ready(each))
    return [each for each in ready if not can_react(scene, each.character)]


def offer_a_rescue(play: Play, attack: Attack) -> Attack | None:
    """Of several slayers, one is asked at a time."""
    if not (rescuers := _rescuers(play.scene, attack)):
        return attack
    slayer, ally = rescuers[0], play.scene.sheets[attack.target]
    question = f"{ally.name} is hit. If within reach, does {slayer.name} take the blow instead?"
    answers = [("Rescue", {"steps_in": True}), ("Let it land", {"steps_in": False})]
    pause(play, attack, question, rescue, slayer, answers, otherwise={"steps_in": False})
    return None


@move(
    "slayer.rescue",
    "Rescue",
    on=Character,
    by=By.ANSWER,
    inputs=[Flag("steps_in", "Take the blow", initial=True)],
)
def rescue(play: Play, slayer: Character, *, steps_in: bool, attack: Mapping[str, Any]) -> None:
    """It has no guard, because the attack must go on even if the slayer no longer can."""
    blow, sheet = paused(attack), play.scene.sheet_of(slayer)
    if steps_in and sheet in _rescuers(play.scene, blow):
        play.title = f"rescues {play.scene.sheets[blow.target].name}"
        add_to(play, slayer.key, READINESS, -1)
        react(play, sheet)
        resume(play, replace(blow, target=slayer.key).noting(_RESCUED, True))
        return
    play.title = "can no longer step in" if steps_in else "lets the blow land"
    blow = blow.noting(_PASSED, [*blow.notes.get(_PASSED, ()), slayer.key])
    if offer_a_rescue(play, blow):
        resume(play, blow)


def halve(play: Play, attack: Attack) -> Attack:
    """Always, so even a blow that nothing can reduce is halved."""
    if not (attack.notes.get(_RESCUED) and attack.damage):
        return attack
    play.say(f"Rescue: half of {attack.damage} is {attack.damage // 2}")
    return replace(attack, damage=attack.damage // 2)


def on_flipping(play: Play, event: Flipped) -> None:
    add_to(play, event.character.key, READINESS, 1)


MOVES = (rescue,)
