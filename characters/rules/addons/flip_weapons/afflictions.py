"""The conditions that flip weapons leave on their targets, such as Tangled, Asleep and Afraid."""

from collections.abc import Sequence

from characters.rules.addons.effects import define_condition, renew, reroll
from characters.rules.addons.flip_weapons.weapon import (
    FlipWeapon,
    Quirk,
    Trigger,
    fire_trigger,
    must_flip_on,
)
from characters.rules.attacks import Attack
from characters.rules.combat.aiming import can_act, targets_input
from characters.rules.combat.damage import halve_damage
from characters.rules.conditions import ROUNDS_A_MINUTE, conditions_with, end_effect, give_condition
from characters.rules.roles import Role, Trial, foe_saves
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import is_down
from sessions.engine.inputs import Choice, Input, Number, Option
from sessions.engine.moves import By, move
from sessions.engine.rolls import Origin


def _condition(name: str, text: str, *, helpless: bool = False) -> Condition:
    return define_condition(name, text, Origin.OURS, helpless=helpless)


KNOCKED_DOWN = _condition("Knocked down", "You are getting up. Throw each of your hits again.")
KNOCKED_BACK = _condition("Knocked back", "You are a few steps from where you stood.")
DISARMED = _condition("Disarmed", "Your weapon attacks deal half damage.")
TANGLED = _condition("Tangled", "Each miss against you is thrown again.")
AFRAID = _condition("Afraid", "Your hand shakes. Throw each of your hits again.")
ASLEEP = _condition(
    "Asleep", "You sleep until you take damage, or someone wakes you.", helpless=True
)

AFFLICTIONS = (ASLEEP, KNOCKED_DOWN, KNOCKED_BACK, DISARMED, TANGLED, AFRAID)
KNOCKS = {"down": KNOCKED_DOWN, "back": KNOCKED_BACK}
SNARES = {"disarm": DISARMED, "tangle": TANGLED, "trip": KNOCKED_DOWN}
STAY_AWAKE = Trial(Role.AWARENESS, "to stay awake", is_save=True)
RESIST_FEAR = Trial(Role.CHARM, "to resist fear", is_save=True)

WAY = Choice("way", "Which way", options=[Option(way, each.name) for way, each in KNOCKS.items()])


def _still_standing(scene: Scene, key: str) -> Sheet | None:
    sheet = scene.sheets.get(key)
    return sheet if sheet and not (sheet.character.retired or is_down(sheet)) else None


def ensnare(play: Play, attack: Attack, snare: str) -> None:
    if _still_standing(play.scene, attack.target):
        renew(play, attack.target, SNARES[snare], rounds=1)


def ask_which_way_knocked(play: Play, attack: Attack) -> None:
    if victim := _still_standing(play.scene, attack.target):
        question = f"Does {attack.weapon.name} knock {victim.name} down, or back?"
        answers = [(option.label, {WAY.name: option.value}) for option in WAY.options]
        play.ask(question, fall_or_stagger, victim.character, to_player=True, answers=answers)


@move("flip.reel", "Fall or stagger", by=By.ANSWER, inputs=[WAY], allows_foes=True)
def fall_or_stagger(play: Play, character: Character, *, way: str) -> None:
    play.title = f"is knocked {way}"
    renew(play, character.key, KNOCKS[way], rounds=1)


def throw_again(play: Play, attack: Attack) -> Attack | None:
    attacker, victim = play.scene.sheets[attack.attacker], attack.victim(play.scene)
    hinders = conditions_with(attacker, KNOCKED_DOWN.effect)
    hinders += conditions_with(attacker, AFRAID.effect)
    return reroll(play, attack, hinders, conditions_with(victim, TANGLED.effect) if victim else [])


def halve_if_disarmed(play: Play, attack: Attack) -> Attack:
    attacker = play.scene.sheets.get(attack.attacker)
    uses_a_weapon = attacker and (attacker.is_foe or attack.weapon.key)
    if attacker and uses_a_weapon and conditions_with(attacker, DISARMED.effect):
        return halve_damage(play, attack, DISARMED.name)
    return attack


def _lullaby_inputs(scene: Scene, weapon: FlipWeapon) -> list[Input]:
    label = "Listeners with no speech"
    how_many = Number("listeners", label, least=1, most=30, initial=1)
    return targets_input(scene, scene.sheet_of(weapon), label) or [how_many]


@move(
    "flip.lullaby",
    "Play it",
    inputs=_lullaby_inputs,
    guards=[must_flip_on(Trigger.LULLABY), can_act],
    sight=None,
    search_label="Play a lullaby",
)
def lullaby(
    play: Play, weapon: FlipWeapon, *, listeners: int = 0, targets: Sequence[str] = ()
) -> None:
    play.title = f"plays {weapon.up.name}"
    saves = [foe_saves(play, f"Listener {n + 1}", otherwise="sleeps") for n in range(listeners)]
    saves += [_stays_awake(play, play.scene.sheets[key]) for key in targets]
    if any(saves):
        fire_trigger(play, weapon, weapon.showing)


def _stays_awake(play: Play, listener: Sheet) -> bool:
    if conditions_with(listener, ASLEEP.effect):
        play.say(f"{listener.name} sleeps on")
        return False
    if not (saved := STAY_AWAKE.taken_by(play, listener).succeeded):
        give_condition(play, listener.key, ASLEEP)
    return saved


def wake_if_hurt(play: Play, attack: Attack) -> Attack:
    if attack.damage:
        end_effect(play, attack.target, ASLEEP.effect)
    return attack


def sleepers(scene: Scene) -> list[Sheet]:
    return [sheet for sheet in scene.present if conditions_with(sheet, ASLEEP.effect)]


def _wake_inputs(scene: Scene, waker: Character) -> list[Input]:
    options = [Option(sheet.key, sheet.name) for sheet in sleepers(scene)]
    return [Choice("sleeper", "Whom", options=options)]


def _must_have_a_sleeper(scene: Scene, waker: Character) -> str | None:
    return None if sleepers(scene) else "Nobody is asleep."


@move(
    "flip.wake",
    "Wake a sleeper",
    inputs=_wake_inputs,
    guards=[_must_have_a_sleeper, can_act],
    allows_foes=True,
)
def wake(play: Play, waker: Character, *, sleeper: str) -> None:
    play.title = f"wakes {play.scene.sheets[sleeper].name}"
    end_effect(play, sleeper, ASLEEP.effect)


def _must_cause_dread(scene: Scene, weapon: FlipWeapon) -> str | None:
    return None if weapon.up.quirk is Quirk.DREAD else f"{weapon.up.name} frightens nobody."


@move(
    "flip.dread",
    "A foe meets its eyes",
    inputs=lambda scene, weapon: targets_input(scene, scene.sheet_of(weapon), "Who meets them"),
    guards=[_must_cause_dread],
    sight=None,
)
def dread(play: Play, weapon: FlipWeapon, *, targets: Sequence[str] | None = None) -> None:
    """Have foes save against fear. The bearer does nothing, so need not be able to act."""
    play.title = f"lets {weapon.up.name} stare"
    if not targets:
        foe_saves(play, "The foe", otherwise="is afraid")
    for key in targets or ():
        if not RESIST_FEAR.taken_by(play, play.scene.sheets[key]).succeeded:
            renew(play, key, AFRAID, rounds=ROUNDS_A_MINUTE)
