"""Holds, pins and the advantage of reach, and what a success does hand to hand."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from characters.rules.attacks import Attack, load_attack
from characters.rules.basics import gear
from characters.rules.combat.aiming import why_not_act
from characters.rules.conditions import conditions_with, end_effect, give_condition
from characters.rules.events import CharacterEvent, FightEnding, end_conditions
from characters.rules.items import Item
from characters.rules.pauses import pause, resume
from characters.rules.rows import Condition
from characters.rules.rulesets.talent.numbers import CLAWS, DISARMED, KINDS, UNARMED, longest_weapon
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Choice, Option
from sessions.engine.moves import By, move
from sessions.engine.panels import Offer
from sessions.engine.rolls import Origin

DAMAGE = "damage"


def _state(name: str, effect: str, text: str) -> Condition:
    return Condition(name=name, effect=f"talent-{effect}", text=text, origin=Origin.RULING)


HELD = _state("Held by", "held", "A success against them reverses the hold.")
PINNED = _state("Pinned by", "pinned", "You have no tools, and attackers have time.")
SEIZED = _state("Advantage over", "seized", "+1 to your attacks on them.")
THROWN = _state("Thrown", "thrown", "Attackers have time until you are up.")
SURPRISED = _state("Surprised", "surprised", "Attackers have time.")
GRIPS = (HELD, PINNED)
STATES = (*GRIPS, SEIZED, THROWN, SURPRISED)


def states_between(state: Condition, bearer: Sheet, other: Sheet) -> list[Condition]:
    """Return the bearer's conditions of this kind that name the other fighter."""
    return [each for each in conditions_with(bearer, state.effect) if each.source == other.key]


def grips_between(one: Sheet, other: Sheet) -> list[Condition]:
    pairs = ((one, other), (other, one))
    return [each for grip in GRIPS for pair in pairs for each in states_between(grip, *pair)]


def is_off_guard(sheet: Sheet) -> bool:
    is_helpless = any(each.helpless for each in sheet.all(Condition))
    states = (SURPRISED, PINNED, THROWN)
    return is_helpless or any(conditions_with(sheet, each.effect) for each in states)


def has_advantage(one: Sheet, length: int, other: Sheet, others_length: int) -> bool:
    """Return whether `one` has the advantage: by seizing it, or else by a longer weapon."""
    if states_between(SEIZED, other, one):
        return False
    return bool(states_between(SEIZED, one, other)) or length > others_length


def apply_state(play: Play, state: Condition, bearer: Sheet, other: Sheet) -> None:
    """Give the bearer the state, and end the same state the other way round."""
    bearer, other = play.scene.sheets[bearer.key], play.scene.sheets[other.key]
    end_conditions(play, states_between(state, other, bearer))
    if not states_between(state, bearer, other):
        name = f"{state.name} {other.name}"[:60]
        give_condition(play, bearer.key, replace(state, name=name, source=other.key))


def disarm(play: Play, attacker: Sheet, target: Sheet) -> None:
    if longest_weapon(play.scene, target) in (UNARMED, CLAWS):
        play.say(f"{target.name} has no weapon to lose")
    else:
        give_condition(play, target.key, DISARMED)


def pin(play: Play, attacker: Sheet, target: Sheet) -> None:
    apply_state(play, PINNED, target, attacker)


def throw(play: Play, attacker: Sheet, target: Sheet) -> None:
    end_conditions(play, grips_between(attacker, target))
    end_effect(play, target.key, THROWN.effect)
    give_condition(play, target.key, THROWN, rounds=1)


def end_paired_states(play: Play, event: CharacterEvent) -> None:
    """End the holds, pins and advantages that involve someone who is out of the fight."""
    key = event.character.key
    paired = {state.effect for state in (*GRIPS, SEIZED)}
    states = [each for each in play.scene.every(Condition) if each.effect in paired]
    end_conditions(play, [each for each in states if key in (each.owner, each.source)])


def end_fight_states(play: Play, event: FightEnding) -> None:
    for sheet in play.scene.party:
        for state in (*GRIPS, SEIZED, DISARMED):
            end_effect(play, sheet.key, state.effect)


# What a success hand to hand can do in place of damage.
_OTHER_EFFECTS = {"disarm": disarm, "pin": pin, "throw": throw}
_EFFECTS = [Option(effect, effect.title()) for effect in (DAMAGE, *_OTHER_EFFECTS)]


def grapple(play: Play, attack: Attack, *, is_clean: bool) -> Attack | None:
    """Resolve a success hand to hand. The attack goes on only if it is to deal damage."""
    attacker, target = play.scene.sheets[attack.attacker], attack.victim(play.scene)
    if not target:
        play.say("Damage, disarm, pin or throw them" if is_clean else "They are held")
        return attack if is_clean else None
    end_conditions(play, states_between(PINNED, attacker, target))
    if is_clean or states_between(HELD, target, attacker):
        question = f"What does {attacker.name} do to {target.name}?"
        answers = [(each.label, {"effect": each.value}) for each in _EFFECTS]
        pause(play, attack, question, follow_up, attacker, answers, otherwise={"effect": DAMAGE})
    else:
        is_held = states_between(HELD, attacker, target)
        play.say("The hold is reversed" if is_held else f"{attacker.name} takes hold")
        apply_state(play, HELD, target, attacker)
    return None


@move(
    "talent.follow-up",
    "Hand to hand",
    by=By.ANSWER,
    inputs=[Choice("effect", "Effect", options=_EFFECTS, spread=True)],
    allows_foes=True,
    search_label="Attack",
)
def follow_up(play: Play, character: Character, *, effect: str, attack: dict[str, Any]) -> None:
    blow = load_attack(attack)
    target = blow.victim(play.scene)
    play.title = f"{effect}s {target.name if target else 'nobody'}"
    if effect == DAMAGE or not target:
        resume(play, blow)
    else:
        _OTHER_EFFECTS[effect](play, play.scene.sheet_of(character), target)


def _grips_of(scene: Scene, character: Character) -> list[Condition]:
    """Return the holds and pins that the character has on others."""
    grips = {grip.effect for grip in GRIPS}
    theirs = (each for each in scene.every(Condition) if each.source == character.key)
    return [each for each in theirs if each.effect in grips]


def _is_holding_someone(scene: Scene, character: Character) -> str | None:
    return None if _grips_of(scene, character) else f"{character.name} is holding nobody."


@move("talent.let-go", "Let go", guards=[_is_holding_someone], allows_foes=True)
def let_go(play: Play, character: Character) -> None:
    play.title = "lets go"
    end_conditions(play, _grips_of(play.scene, character))


def _can_recover(scene: Scene, character: Character) -> str | None:
    sheet = scene.sheet_of(character)
    if any(conditions_with(sheet, grip.effect) for grip in GRIPS):
        return f"{sheet.name} must get free first."
    return None if conditions_with(sheet, DISARMED.effect) else f"{sheet.name} is not disarmed."


@move("talent.recover", "Recover weapon", guards=[_can_recover, why_not_act], allows_foes=True)
def recover(play: Play, character: Character) -> None:
    play.title = "recovers a weapon"
    end_effect(play, character.key, DISARMED.effect)


def _is_unsurprised(scene: Scene, character: Character) -> str | None:
    is_surprised = conditions_with(scene.sheet_of(character), SURPRISED.effect)
    return f"{character.name} is already surprised." if is_surprised else None


@move("talent.surprise", "Is surprised", by=By.GM, guards=[_is_unsurprised], allows_foes=True)
def surprise(play: Play, character: Character) -> None:
    play.title = "is surprised"
    give_condition(play, character.key, SURPRISED, rounds=1)


def manoeuvres(scene: Scene, sheet: Sheet) -> list[Offer]:
    return [Offer(each, sheet.character) for each in (let_go, recover, surprise)]


def hand_to_hand_offers(scene: Scene, sheet: Sheet) -> Iterator[Offer]:
    for item in sheet.all(Item):
        if KINDS.get(item.effect, UNARMED).close:
            yield Offer(gear.attack, item, f"{item.name}, hand to hand", choices={"close": True})
