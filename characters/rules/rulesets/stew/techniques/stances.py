"""Techniques that change the fighter's own body for a while, and what two of them cost."""

from collections.abc import Iterable
from dataclasses import replace

from characters.rules.conditions import conditions_with, end_effect, give_condition
from characters.rules.events import end_conditions
from characters.rules.modifiers import Modifier
from characters.rules.rows import Ability, Condition
from characters.rules.rulesets.stew.blows import BODY_PARTS, IRON_BODY, MOST_IRON
from characters.rules.rulesets.stew.golden_core import throw_qi
from characters.rules.rulesets.stew.numbers import DOUBLE_STRENGTH, PAIRS
from characters.rules.rulesets.stew.techniques.using import left_by, technique
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from characters.rules.vitality import lose_hp, regain_hp
from sessions.engine.text.wording import counted

LIGHT_BODY, FIERCE_AURA = "light-body", "fierce-aura"
LONGEST_SURGE = 30

_HP_A_DIE = {FIERCE_AURA: 1, DOUBLE_STRENGTH: len(PAIRS)}


@technique(LIGHT_BODY)
def light_body(play: Play, sheet: Sheet, *, dice: int) -> None:
    speed = throw_qi(play, sheet, dice).throw
    end_effect(play, sheet.key, LIGHT_BODY)
    text = f"You fly at speed {speed}, faster than anyone whose speed is lower."
    give_condition(
        play, sheet.key, left_by(LIGHT_BODY, text, amount=speed, is_ours=True), minutes=speed
    )
    for other in play.scene.present:
        for flight in conditions_with(other, LIGHT_BODY) if other.key != sheet.key else ():
            pace = "Faster than" if speed > flight.amount else "Slower than"
            play.say(f"{'As fast as' if speed == flight.amount else pace} {other.name}")


@technique(IRON_BODY)
def iron_body(play: Play, sheet: Sheet, *, dice: int) -> None:
    parts = throw_qi(play, sheet, dice).throw
    end_effect(play, sheet.key, IRON_BODY)
    text = (
        f"Nothing can harm {counted(parts, 'part')} of you. A physical hit lands there, and deals "
        f"no damage, {min(parts, MOST_IRON)} times in {BODY_PARTS}."
    )
    give_condition(
        play, sheet.key, left_by(IRON_BODY, text, amount=parts, is_ours=True), rounds=dice
    )


def _is_not_running(scene: Scene, ability: Ability) -> str | None:
    is_running = conditions_with(scene.sheet_of(ability), ability.slug)
    return f"{ability.name} has not yet worn off." if is_running else None


@technique(FIERCE_AURA, guards=[_is_not_running])
def fierce_aura(play: Play, sheet: Sheet, *, dice: int) -> None:
    minutes = throw_qi(play, sheet, dice).throw
    text = f"You glow, and have {dice} more HP. Its end costs half of the HP that you have then."
    give_condition(play, sheet.key, left_by(FIERCE_AURA, text, amount=dice), minutes=minutes)
    regain_hp(play, sheet.character, dice * _HP_A_DIE[FIERCE_AURA])


@technique(DOUBLE_STRENGTH, guards=[_is_not_running])
def double_strength(play: Play, sheet: Sheet, *, dice: int) -> None:
    turns = max(0, LONGEST_SURGE - throw_qi(play, sheet, dice).throw)
    text = f"+{dice} to every stat and defense. Its end costs half of your maximum HP."
    surge = left_by(DOUBLE_STRENGTH, text, amount=dice)
    if turns:
        give_condition(play, sheet.key, surge, rounds=turns)
        regain_hp(play, sheet.character, dice * _HP_A_DIE[DOUBLE_STRENGTH])
    else:
        play.say("It burns out at once")
        _collapse(play, sheet, surge)


@technique("")
def own_technique(play: Play, sheet: Sheet, *, dice: int) -> None:
    play.say(f"[dice] is {dice}, and [sum] is {throw_qi(play, sheet, dice).throw}")


def passing_hp(scene: Scene, sheet: Sheet, most: int) -> Iterable[Modifier]:
    """Double Strength raises three defenses, and HP is their sum."""
    return [
        Modifier(each.name, each.amount * _HP_A_DIE[each.effect], each.key)
        for each in sheet.all(Condition)
        if each.effect in _HP_A_DIE
    ]


def pay_for(play: Play, ending: Condition) -> None:
    if ending.effect == FIERCE_AURA:
        character = play.scene.sheet_of(ending).character
        lose_hp(play, character, character.hp // 2)
    elif ending.effect == DOUBLE_STRENGTH:
        _collapse(play, play.scene.sheet_of(ending), ending)


def paid_up(play: Play, body: Sheet) -> Sheet | None:
    """A passing body pays its costs before its HP goes elsewhere. It may not survive them."""
    if owed := [each for each in body.all(Condition) if each.effect in _HP_A_DIE]:
        play.say(f"{body.name} must first pay for {' and '.join(each.name for each in owed)}")
        end_conditions(play, owed)
    return play.scene.sheets.get(body.key)


def _collapse(play: Play, sheet: Sheet, surge: Condition) -> None:
    """HP falls back to the usual maximum, and then by half of that."""
    without = replace(sheet, rows=tuple(row for row in sheet.rows if row.key != surge.key))
    most = play.scene.max_hp(without).total
    lose_hp(play, sheet.character, max(0, sheet.character.hp - most) + most // 2)


MOVES = (light_body, iron_body, fierce_aura, double_strength, own_technique)
