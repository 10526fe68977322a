"""Hand to hand: what a success does depends on who holds whom."""

from collections.abc import Iterator
from typing import Any

from characters.rules.attacks import Attack
from characters.rules.basics import kit
from characters.rules.combat.aiming import can_act
from characters.rules.combat.waiting import paused
from characters.rules.conditions import conditions_with, end_effect, give_condition
from characters.rules.events import end_conditions
from characters.rules.items import Item
from characters.rules.pauses import pause, resume
from characters.rules.rows import Condition
from characters.rules.rulesets.talent import footing
from characters.rules.rulesets.talent.footing import HELD, PINNED, SURPRISED, under
from characters.rules.rulesets.talent.weapons import DISARMED, KINDS, UNARMED
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Choice, Option
from sessions.engine.moves import By, move
from sessions.engine.panels import Offer

DAMAGE = "damage"
_INSTEAD = {"disarm": footing.disarm, "pin": footing.pin, "throw": footing.throw}
_EFFECTS = [Option(effect, effect.title()) for effect in (DAMAGE, *_INSTEAD)]


def grapple(play: Play, attack: Attack, *, is_clean: bool) -> Attack | None:
    """After a success. The attack goes on only if it comes to damage."""
    attacker, target = play.scene.sheets[attack.attacker], attack.victim(play.scene)
    if not target:
        play.say("Damage, disarm, pin or throw them" if is_clean else "They are held")
        return attack if is_clean else None
    end_conditions(play, under(PINNED, attacker, target))
    if is_clean or under(HELD, target, attacker):
        question = f"What does {attacker.name} do to {target.name}?"
        answers = [(each.label, {"effect": each.value}) for each in _EFFECTS]
        pause(play, attack, question, follow_up, attacker, answers, otherwise={"effect": DAMAGE})
    else:
        is_held = under(HELD, attacker, target)
        play.say("The hold is reversed" if is_held else f"{attacker.name} takes hold")
        footing.put(play, HELD, target, attacker)
    return None


@move(
    "talent.follow-up",
    "Hand to hand",
    on=Character,
    by=By.ANSWER,
    inputs=[Choice("effect", "Effect", options=_EFFECTS, spread=True)],
    allows_foes=True,
    search_label="Attack",
)
def follow_up(play: Play, character: Character, *, effect: str, attack: dict[str, Any]) -> None:
    blow = paused(attack)
    target = blow.victim(play.scene)
    play.title = f"{effect}s {target.name if target else 'nobody'}"
    if effect == DAMAGE or not target:
        resume(play, blow)
    else:
        _INSTEAD[effect](play, play.scene.sheet_of(character), target)


def _grips_of(scene: Scene, character: Character) -> list[Condition]:
    grips = {grip.effect for grip in footing.GRIPS}
    theirs = (each for each in scene.every(Condition) if each.source == character.key)
    return [each for each in theirs if each.effect in grips]


def _has_hold(scene: Scene, character: Character) -> str | None:
    return None if _grips_of(scene, character) else f"{character.name} is holding nobody."


@move("talent.let-go", "Let go", on=Character, guards=[_has_hold], allows_foes=True)
def let_go(play: Play, character: Character) -> None:
    play.title = "lets go"
    end_conditions(play, _grips_of(play.scene, character))


def _can_recover(scene: Scene, character: Character) -> str | None:
    sheet = scene.sheet_of(character)
    if any(conditions_with(sheet, grip.effect) for grip in footing.GRIPS):
        return f"{sheet.name} must get free first."
    return None if conditions_with(sheet, DISARMED.effect) else f"{sheet.name} is not disarmed."


@move(
    "talent.recover",
    "Recover weapon",
    on=Character,
    guards=[_can_recover, can_act],
    allows_foes=True,
)
def recover(play: Play, character: Character) -> None:
    play.title = "recovers a weapon"
    end_effect(play, character.key, DISARMED.effect)


def _is_unsurprised(scene: Scene, character: Character) -> str | None:
    is_surprised = conditions_with(scene.sheet_of(character), SURPRISED.effect)
    return f"{character.name} is already surprised." if is_surprised else None


@move(
    "talent.surprise",
    "Is surprised",
    on=Character,
    by=By.GM,
    guards=[_is_unsurprised],
    allows_foes=True,
)
def surprise(play: Play, character: Character) -> None:
    play.title = "is surprised"
    give_condition(play, character.key, SURPRISED, rounds=1)


def manoeuvres(scene: Scene, sheet: Sheet) -> list[Offer]:
    return [Offer(each, sheet.character) for each in (let_go, recover, surprise)]


def closing_in(scene: Scene, sheet: Sheet) -> Iterator[Offer]:
    for item in sheet.all(Item):
        if KINDS.get(item.effect, UNARMED).close:
            yield Offer(kit.attack, item, f"{item.name}, hand to hand", choices={"close": True})


MOVES = (follow_up, let_go, recover, surprise)
