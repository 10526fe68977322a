"""Many Shadows, and handing a turn from one body to another.

The fighter's own sheet is one of the bodies, and in the end it stands for whichever one lasts.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from characters.rules.combat import turns
from characters.rules.combat.aiming import why_not_act
from characters.rules.conditions import conditions_with, end_effect, give_condition
from characters.rules.items import Item
from characters.rules.rows import DOWN, Ability, Condition, Skill, Stat, Training
from characters.rules.rulesets.stew import fighters
from characters.rules.rulesets.stew.fighters import SHADOW, dice_input, original, qi_left, throw_qi
from characters.rules.rulesets.stew.techniques import condition_for, end_costly_stances, technique
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Nature, Sheet
from characters.rules.vitality import delete_character, lose_hp, regain_hp, shift_hp
from sessions.engine.calendar import HOUR
from sessions.engine.inputs import Choice, Input, Option
from sessions.engine.moves import move
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Origin

MANY_SHADOWS = "many-shadows"
FEWEST_BODIES = 2
_LONGEST_NAME = 48  # This leaves room for the shadow's number after the name.


def shadows_of(scene: Scene, sheet: Sheet) -> list[Sheet]:
    return fighters.tied_to(scene, sheet, SHADOW)


def all_bodies(scene: Scene, any_one: Sheet) -> list[Sheet]:
    fighter = original(scene, any_one)
    return [fighter, *shadows_of(scene, fighter)]


def _can_divide(scene: Scene, ability: Ability) -> str | None:
    sheet = scene.sheet_of(ability)
    if shadows_of(scene, sheet):
        return f"{sheet.name} is in several bodies already."
    return None if qi_left(scene, sheet) >= FEWEST_BODIES else "That takes two qi dice."


@technique(
    MANY_SHADOWS,
    inputs=lambda scene, ability: [dice_input(scene, ability, least=FEWEST_BODIES)],
    guards=[_can_divide],
)
def many_shadows(play: Play, sheet: Sheet, *, dice: int) -> None:
    if not (share := sheet.character.hp // dice):
        raise Refusal(f"{dice} bodies need at least {dice} HP between them.", field="dice")
    if sheet.is_fighting and len(play.scene.fighters) + dice - 1 > turns.MOST_FIGHTERS:
        raise Refusal(f"A fight holds {turns.MOST_FIGHTERS}.", field="dice")
    minutes = max(0, HOUR - throw_qi(play, sheet, dice).throw)
    ending = "" if minutes else ", which dissolve at once"
    play.say(f"{dice} bodies, with {share} HP each{ending}")
    lose_hp(play, sheet.character, sheet.character.hp - share)
    if minutes:
        text = "When this ends, you keep one body. The rest dissolve, and their HP with them."
        give_condition(play, sheet.key, condition_for(sheet, MANY_SHADOWS, text), minutes=minutes)
        for number in range(2, dice + 1):
            _create_shadow(play, sheet, number, share)


def _create_shadow(play: Play, sheet: Sheet, number: int, hp: int) -> None:
    name = f"{sheet.name[:_LONGEST_NAME]} (shadow {number})"
    body = replace(sheet.character, name=name, nature=Nature.PASSING, hp=hp, money=0, notes="")
    text = f"One of the bodies of {sheet.name}, whose qi dice it shares."
    tie = Condition(name="Shadow", text=text, origin=Origin.POST, effect=SHADOW, source=sheet.key)
    copied = [row for row in sheet.rows if isinstance(row, Stat | Skill | Training | Item)]
    body = fighters.create_body(play, body, [*copied, *fighters.techniques_to_copy(sheet), tie])
    if (initiative := fighters.best_initiative(sheet)) is not None:
        turns.join(play, play.scene.sheet_of(body), initiative=initiative)


def _body_inputs(label: str, among: Sequence[Sheet]) -> list[Input]:
    return [Choice("body", label, options=[Option(each.key, _with_hp(each)) for each in among])]


def _with_hp(body: Sheet) -> str:
    return f"{body.name}, {body.character.hp:,} HP"


def _clasp_inputs(scene: Scene, character: Character) -> list[Input]:
    every = all_bodies(scene, scene.sheet_of(character))
    return _body_inputs("With", [each for each in every if each.key != character.key])


def _shadows_still_last(scene: Scene, character: Character) -> str | None:
    fighter = original(scene, scene.sheet_of(character))
    return None if conditions_with(fighter, MANY_SHADOWS) else "There is no shadow left to clasp."


@move(
    "stew.shadows.clasp",
    "Clasp hands",
    inputs=_clasp_inputs,
    guards=[_shadows_still_last, why_not_act],
)
def clasp(play: Play, character: Character, *, body: str) -> None:
    pair = [play.scene.sheet_of(character), play.scene.sheets[body]]
    staying, going = sorted(pair, key=lambda each: each.character.nature is Nature.PASSING)
    play.title = f"clasps hands with {pair[1].name}"
    if has_the_turn(play, going):
        take_the_turn(play, staying.key)
    if paid := end_costly_stances(play, going):
        dissolve(play, paid)
        regain_hp(play, staying.character, paid.character.hp)


def _has_shadows(scene: Scene, character: Character) -> str | None:
    return None if shadows_of(scene, scene.sheet_of(character)) else "There is only one body."


@move(
    "stew.shadows.keep",
    "Keep one body",
    inputs=lambda scene, who: _body_inputs("Body to keep", all_bodies(scene, scene.sheet_of(who))),
    guards=[_has_shadows],
)
def keep_one_body(play: Play, character: Character, *, body: str) -> None:
    play.title = "is one body again"
    if has_the_turn(play, *shadows_of(play.scene, play.scene.sheet_of(character))):
        take_the_turn(play, character.key)
    kept = end_costly_stances(play, play.scene.sheets[body]) if body != character.key else None
    dissolve_all(play, play.scene.sheet_of(character))
    if body != character.key:
        shift_hp(play, character, (kept.character.hp if kept else 0) - play.current(character).hp)


def ask_which_body_stays(play: Play, fighter: Sheet) -> None:
    question = f"The shadows of {fighter.name} are fading. Which body stays?"
    answers = [(_with_hp(each), {"body": each.key}) for each in all_bodies(play.scene, fighter)]
    who = fighter.character
    play.ask(question, keep_one_body, who, seats=[who.seat], answers=answers)


def pass_to_shadow(play: Play, fighter: Sheet) -> bool:
    """Give a fallen fighter's sheet the HP of their healthiest shadow, if they have one."""
    standing = [each for each in shadows_of(play.scene, fighter) if each.character.hp]
    if heir := max(standing, key=lambda each: each.character.hp, default=None):
        play.say(f"That body was only a shadow, and {heir.name} is the real one")
        if has_the_turn(play, heir):
            take_the_turn(play, fighter.key)
        _delete_shadow(play, heir)
        end_effect(play, fighter.key, DOWN)
        shift_hp(play, fighter.character, heir.character.hp - play.current(fighter.character).hp)
    return bool(heir)


def dissolve(play: Play, shadow: Sheet) -> None:
    play.say(f"{shadow.name} is gone")
    _delete_shadow(play, shadow)


def dissolve_all(play: Play, fighter: Sheet) -> None:
    for shadow in shadows_of(play.scene, fighter):
        dissolve(play, shadow)


def _delete_shadow(play: Play, shadow: Sheet) -> None:
    """Delete a shadow. If it was the last, end the technique and withdraw its question."""
    fighter = original(play.scene, shadow)
    delete_character(play, shadow.character)
    if not shadows_of(play.scene, fighter):
        play.withdraw_prompts(fighter.character, keep_one_body)
        for timer in conditions_with(fighter, MANY_SHADOWS):
            play.remove(timer, f"{timer.name} ends")


def has_the_turn(play: Play, *bodies: Sheet) -> bool:
    acting = turns.on_turn(play.scene)
    return bool(acting and acting.key in (each.key for each in bodies))


def take_the_turn(play: Play, key: str) -> None:
    """Give the current turn to this body, by swapping places in the round's order."""
    fight, heir = play.scene.fight, play.scene.sheets[key]
    if not (fight and heir.is_fighting):
        return
    if key in fight.order[: fight.turn]:
        # Its conditions have already counted down once in this round, on its own turn.
        for timed in (each for each in heir.all(Condition) if each.rounds):
            play.set(timed, "", began_on=fight.turns_taken)
    going = fight.order[fight.turn]
    swapped = {going: key, key: going}
    play.set(fight, "", order=tuple(swapped.get(each, each) for each in fight.order))


def has_acted(play: Play, body: Sheet) -> bool:
    """Return whether the body's turn in this round is over."""
    fight = play.scene.fight
    return bool(fight and body.key in fight.order[: fight.turn])


def sit_out_the_round(play: Play, *bodies: Sheet) -> None:
    """Move these bodies in among those who have already acted in this round."""
    fight, keys = play.scene.fight, [each.key for each in bodies]
    assert fight
    acted = [key for key in fight.order[: fight.turn] if key not in keys] + keys
    to_come = [key for key in fight.order[fight.turn :] if key not in keys]
    play.set(fight, "", order=(*acted, *to_come), turn=len(acted))
