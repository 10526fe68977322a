"""BLADE's bleeding wounds, and the kill that flips it."""

from msgspec.structs import replace

from characters.rules.addons.effects import define_condition
from characters.rules.addons.flip_weapons.weapon import (
    MOST_WOUNDS,
    WOUNDS_LABEL,
    FlipWeapon,
    fire_trigger,
    why_not_flip,
)
from characters.rules.attacks import Attack
from characters.rules.combat.stages import harm
from characters.rules.combat.turns import takes_turns
from characters.rules.conditions import conditions_with, give_condition
from characters.rules.events import end_conditions
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from characters.rules.vitality import delete_character, is_down, is_out
from sessions.engine.dice import Dice
from sessions.engine.inputs import Number
from sessions.engine.moves import By, move
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Outcome, Tone, Verdict, roll

BLEEDING = Outcome("bleeding", Tone.PLAIN)
CLOSED = Outcome("closed", Tone.PLAIN)

# Its `amount` counts the wounds, and its `source` is the weapon that dealt them.
WOUNDS = define_condition(
    "Bleeding", "As your turn ends, each wound closes on a 5 or 6 or else deals 1 damage."
)


@roll(
    "bleeding",
    Number("wounds", "Wounds", least=1, most=MOST_WOUNDS, initial=2),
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
        play.add(weapon, "wounds", 1, label=WOUNDS_LABEL, most=MOST_WOUNDS)
    elif victim and takes_turns(victim) and attack.damage:
        earlier = (it for it in conditions_with(victim, WOUNDS.effect) if it.source == weapon.key)
        if wounds := next(earlier, None):
            play.add(wounds, "amount", 1, label=WOUNDS_LABEL, most=MOST_WOUNDS)
        else:
            give_condition(play, victim.key, replace(WOUNDS, source=weapon.key, amount=1))


def roll_wounds(play: Play, key: str) -> None:
    for wounds in conditions_with(play.scene.sheets[key], WOUNDS.effect):
        # Another weapon's wounds may have just taken the victim out of the fight.
        victim = play.scene.sheets.get(key)
        if victim and takes_turns(victim) and play.scene.find(wounds.key):
            _bleed_from(play, victim, wounds)


def _bleed_from(play: Play, victim: Sheet, wounds: Condition) -> None:
    if not (still_open := _throw_for(play, wounds.amount, f"{victim.name}'s wounds: ")):
        end_conditions(play, [wounds])
        return
    play.add(wounds, "amount", still_open - wounds.amount, label=WOUNDS_LABEL)
    harm(play, victim.character, still_open, WOUNDS.name)
    check_for_kill(play, wounds.source, victim.key)


def _throw_for(play: Play, wounds: int, whose: str = "") -> int:
    """Roll the wounds, and return how many are still open, which is also their damage."""
    verdict = bleeding_roll(play.dice, wounds=wounds)
    closed = wounds - verdict.throw
    play.report(verdict, f"{whose}{closed} closed, {verdict.throw} damage from bleeding")
    return verdict.throw


def _must_have_wounds(scene: Scene, weapon: FlipWeapon) -> str | None:
    return None if weapon.wounds else "No wound is bleeding."


@move("flip.bleed", "Roll the wounds", guards=[_must_have_wounds], sight=None)
def bleed(play: Play, weapon: FlipWeapon) -> None:
    play.title = "sees whether the wounds close"
    still_open = _throw_for(play, weapon.wounds)
    play.add(weapon, "wounds", still_open - weapon.wounds, label=WOUNDS_LABEL)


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
    return why_not_flip(scene, weapon)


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
    fire_trigger(play, weapon, weapon.showing)
