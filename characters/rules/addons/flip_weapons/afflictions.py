"""What flip weapons do to their targets: knocks, snares, sleep, fear, wounds and the kill."""

from collections.abc import Sequence

from msgspec.structs import replace

from characters.rules import conditions
from characters.rules.addons.flip_weapons.weapon import WOUND_COUNT, FlipWeapon, Quirk, Trigger
from characters.rules.attacks import Attack
from characters.rules.combat.aiming import targets_input, why_not_act
from characters.rules.combat.damage import halve_damage
from characters.rules.combat.stages import harm, reroll
from characters.rules.combat.turns import takes_turns
from characters.rules.conditions import conditions_with, end_effect, give_condition, renew
from characters.rules.events import end_conditions
from characters.rules.roles import Role, Trial, foe_saves
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import delete_character, is_down, is_out, is_standing
from sessions.engine.dice import Dice
from sessions.engine.inputs import Choice, Input, Number, Option
from sessions.engine.moves import By, move
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Origin, Outcome, Tone, Verdict, roll
from sessions.engine.text import counted


def _condition(name: str, text: str, *, helpless: bool = False) -> Condition:
    return Condition.define(name, text, Origin.OURS, helpless=helpless)


KNOCKED_DOWN = _condition("Knocked down", "You are getting up. Throw each of your hits again.")
KNOCKED_BACK = _condition("Knocked back", "You are a few steps from where you stood.")
DISARMED = _condition("Disarmed", "Your weapon attacks deal half damage.")
TANGLED = _condition("Tangled", "Each miss against you is thrown again.")
AFRAID = _condition("Afraid", "Your hand shakes. Throw each of your hits again.")
ASLEEP = _condition(
    "Asleep", "You sleep until you take damage, or someone wakes you.", helpless=True
)
# Its `amount` counts the wounds, and its `source` is the weapon that dealt them.
WOUNDS = Condition.define(
    "Bleeding", "As your turn ends, each wound closes on a 5 or 6 or else deals 1 damage."
)

AFFLICTIONS = (WOUNDS, ASLEEP, KNOCKED_DOWN, KNOCKED_BACK, DISARMED, TANGLED, AFRAID)
KNOCKS = {"down": KNOCKED_DOWN, "back": KNOCKED_BACK}
SNARES = {"disarm": DISARMED, "tangle": TANGLED, "trip": KNOCKED_DOWN}
STAY_AWAKE = Trial(Role.AWARENESS, "to stay awake", is_save=True)
RESIST_FEAR = Trial(Role.CHARM, "to resist fear", is_save=True)

BLEEDING = Outcome("bleeding", Tone.PLAIN)
CLOSED = Outcome("closed", Tone.PLAIN)

WAY = Choice("way", "Which way", options=[Option(way, each.name) for way, each in KNOCKS.items()])


def ensnare(play: Play, attack: Attack, snare: str) -> None:
    if is_standing(attack.victim(play.scene)):
        renew(play, attack.target, SNARES[snare], rounds=1)


def ask_which_way_knocked(play: Play, attack: Attack) -> None:
    if (victim := attack.victim(play.scene)) and is_standing(victim):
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
    guards=[Trigger.LULLABY.must_be_up, why_not_act],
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
        weapon.fire_trigger(play, weapon.showing)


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
    guards=[_must_have_a_sleeper, why_not_act],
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
            renew(play, key, AFRAID, rounds=conditions.ROUNDS_A_MINUTE)


@roll(
    "bleeding",
    Number("wounds", "Wounds", least=1, most=WOUND_COUNT.most, initial=2),
    outcomes=[BLEEDING, CLOSED],
    prices={"damage": "Damage"},
)
def bleeding_roll(dice: Dice, *, wounds: int) -> Verdict:
    """Roll a d6 for each wound: a 5 or 6 closes it, and anything else deals 1 damage."""
    damage = dice.hits(wounds, 6, at_most=4)
    return Verdict(BLEEDING if damage else CLOSED, damage, facts={"damage": damage})


def open_a_wound(play: Play, attack: Attack, weapon: FlipWeapon) -> None:
    """Add a wound to the victim or, if the victim has no sheet, to the weapon's own count."""
    victim = attack.victim(play.scene)
    if not attack.target:
        play.add(weapon, "wounds", 1, label=WOUND_COUNT.label, most=WOUND_COUNT.most)
    elif victim and takes_turns(victim) and attack.damage:
        earlier = (it for it in conditions_with(victim, WOUNDS.effect) if it.source == weapon.key)
        if wounds := next(earlier, None):
            play.add(wounds, "amount", 1, label=WOUND_COUNT.label, most=WOUND_COUNT.most)
        else:
            give_condition(play, victim.key, replace(WOUNDS, source=weapon.key, amount=1))


def roll_wounds(play: Play, key: str) -> None:
    for wounds in conditions_with(play.scene.sheets[key], WOUNDS.effect):
        # Another weapon's wounds may have just taken the victim out of the fight.
        victim = play.scene.sheets.get(key)
        if victim and takes_turns(victim) and play.scene.find(wounds.key):
            _bleed_from(play, victim, wounds)


def _bleed_from(play: Play, victim: Sheet, wounds: Condition) -> None:
    if not (still_open := _roll_and_report(play, wounds.amount, f"{victim.name}'s ")):
        end_conditions(play, [wounds])
        return
    play.add(wounds, "amount", still_open - wounds.amount, label=WOUND_COUNT.label)
    harm(play, victim.character, still_open, WOUNDS.name)
    check_for_kill(play, wounds.source, victim.key)


def _roll_and_report(play: Play, wounds: int, whose: str = "") -> int:
    """Roll the wounds, and return how many are still open, which is also their damage."""
    verdict = bleeding_roll(play.dice, wounds=wounds)
    closed = wounds - verdict.throw
    working = (
        f"{closed} of {whose}{counted(wounds, 'wound')} closed, and each open one bleeds for 1"
    )
    play.report(verdict, working, headline=f"{verdict.throw} damage")
    return verdict.throw


def _must_have_wounds(scene: Scene, weapon: FlipWeapon) -> str | None:
    return None if weapon.wounds else "No wound is bleeding."


@move("flip.bleed", "Roll the wounds", guards=[_must_have_wounds], sight=None)
def bleed(play: Play, weapon: FlipWeapon) -> None:
    play.title = "sees whether the wounds close"
    still_open = _roll_and_report(play, weapon.wounds)
    play.add(weapon, "wounds", still_open - weapon.wounds, label=WOUND_COUNT.label)


def check_for_kill(play: Play, weapon_key: str, victim_key: str) -> None:
    """Flip the weapon if its victim is dead, or ask whether a felled foe was a living person."""
    weapon, victim = play.scene.find(weapon_key), play.scene.sheets.get(victim_key)
    if not (victim and isinstance(weapon, FlipWeapon)) or _why_not_kill(play.scene, weapon):
        return
    if victim.character.dead:
        _vanish(play, weapon, victim.name)
    elif is_out(victim):
        # Keep only the latest question, or a pack of beasts would leave a pile of them.
        play.withdraw_prompts(weapon)
        question = f"{weapon.up.name} has felled {victim.name}. Did it kill a living person?"
        carried = {"victim": victim.key, "name": victim.name}
        play.ask(question, confirm_kill, weapon, to_player=True, optional=True, carrying=carried)


def _why_not_kill(scene: Scene, weapon: FlipWeapon) -> str | None:
    if not weapon.up.flips_on_a_kill or scene.sheet_of(weapon).character.retired:
        return f"{weapon.up.name} cannot do that."
    return weapon.why_not_flip(scene)


@move("flip.kill", "It did", by=By.ANSWER, guards=[_why_not_kill], search_label="Flip a weapon")
def confirm_kill(play: Play, weapon: FlipWeapon, *, victim: str, name: str) -> None:
    """Remove the body, unless the end of the fight has already done so, and flip the weapon."""
    play.title = f"kills {name} with {weapon.up.name}"
    if body := play.scene.sheets.get(victim):
        if not is_down(body):
            raise Refusal(f"{name} has come round.")
        delete_character(play, body.character)
    _vanish(play, weapon, name)


def _vanish(play: Play, weapon: FlipWeapon, victim: str) -> None:
    play.say(f"{victim} and {weapon.up.name} vanish in red light")
    weapon.fire_trigger(play, weapon.showing)
