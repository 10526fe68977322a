"""Many Shadows. The fighter's own sheet is one of the bodies, and stands for whichever lasts."""

from collections.abc import Sequence

from msgspec.structs import replace

from characters.rules.combat import turns
from characters.rules.combat.aiming import can_act
from characters.rules.conditions import conditions_with, end_effect, give_condition
from characters.rules.items import Item
from characters.rules.rows import DOWN, Ability, Condition, Skill, Stat, Training
from characters.rules.rulesets.stew import bodies
from characters.rules.rulesets.stew.bodies import SHADOW, original
from characters.rules.rulesets.stew.golden_core import dice_input, qi_left, throw_qi
from characters.rules.rulesets.stew.techniques.handover import has_the_turn, take_the_turn
from characters.rules.rulesets.stew.techniques.stances import paid_up
from characters.rules.rulesets.stew.techniques.using import left_by, technique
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
# It leaves room for the number after the name.
_LONGEST_NAME = 48


def shadows_of(scene: Scene, sheet: Sheet) -> list[Sheet]:
    return bodies.tied_to(scene, sheet, SHADOW)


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
    play.say(
        f"{dice} bodies, with {share} HP each" + ("" if minutes else ", which dissolve at once")
    )
    lose_hp(play, sheet.character, sheet.character.hp - share)
    if minutes:
        text = "When this ends, you keep one body. The rest dissolve, and their HP with them."
        give_condition(play, sheet.key, left_by(MANY_SHADOWS, text), minutes=minutes)
        for number in range(2, dice + 1):
            _cast(play, sheet, number, share)


def _cast(play: Play, sheet: Sheet, number: int, hp: int) -> None:
    name = f"{sheet.name[:_LONGEST_NAME]} (shadow {number})"
    body = replace(sheet.character, name=name, nature=Nature.PASSING, hp=hp, money=0, notes="")
    text = f"One of the bodies of {sheet.name}, whose qi dice it shares."
    tie = Condition(name="Shadow", text=text, origin=Origin.POST, effect=SHADOW, source=sheet.key)
    copied = [row for row in sheet.rows if isinstance(row, Stat | Skill | Training | Item)]
    body = bodies.embody(play, body, [*copied, *bodies.passing_techniques(sheet), tie])
    if (initiative := bodies.best_initiative(sheet)) is not None:
        turns.join(play, play.scene.sheet_of(body), initiative=initiative)


def _picker(label: str, among: Sequence[Sheet]) -> Sequence[Input]:
    return [Choice("body", label, options=[Option(each.key, _with_hp(each)) for each in among])]


def _with_hp(body: Sheet) -> str:
    return f"{body.name}, {body.character.hp} HP"


def _others(scene: Scene, character: Character) -> Sequence[Input]:
    every = all_bodies(scene, scene.sheet_of(character))
    return _picker("With", [each for each in every if each.key != character.key])


def _is_in_time(scene: Scene, character: Character) -> str | None:
    fighter = original(scene, scene.sheet_of(character))
    return None if conditions_with(fighter, MANY_SHADOWS) else "There is no shadow left to clasp."


@move(
    "stew.shadows.clasp", "Clasp hands", on=Character, inputs=_others, guards=[_is_in_time, can_act]
)
def clasp(play: Play, character: Character, *, body: str) -> None:
    pair = [play.scene.sheet_of(character), play.scene.sheets[body]]
    staying, going = sorted(pair, key=lambda each: each.character.nature is Nature.PASSING)
    play.title = f"clasps hands with {pair[1].name}"
    if has_the_turn(play, going):
        take_the_turn(play, staying.key)
    if paid := paid_up(play, going):
        melt(play, paid)
        regain_hp(play, staying.character, paid.character.hp)


def _has_shadows(scene: Scene, character: Character) -> str | None:
    return None if shadows_of(scene, scene.sheet_of(character)) else "There is only one body."


@move(
    "stew.shadows.keep",
    "Keep one body",
    on=Character,
    inputs=lambda scene, who: _picker("Body to keep", all_bodies(scene, scene.sheet_of(who))),
    guards=[_has_shadows],
)
def keep(play: Play, character: Character, *, body: str) -> None:
    play.title = "is one body again"
    if has_the_turn(play, *shadows_of(play.scene, play.scene.sheet_of(character))):
        take_the_turn(play, character.key)
    kept = paid_up(play, play.scene.sheets[body]) if body != character.key else None
    melt_all(play, play.scene.sheet_of(character))
    if body != character.key:
        shift_hp(play, character, (kept.character.hp if kept else 0) - play.current(character).hp)


def time_is_up(play: Play, fighter: Sheet) -> None:
    question = f"The shadows of {fighter.name} are fading. Which body stays?"
    answers = [(_with_hp(each), {"body": each.key}) for each in all_bodies(play.scene, fighter)]
    play.ask(question, keep, fighter.character, seats=[fighter.character.seat], answers=answers)


def live_on(play: Play, fighter: Sheet) -> bool:
    """When the body on the fighter's own sheet falls, the sheet passes to the healthiest shadow."""
    standing = [each for each in shadows_of(play.scene, fighter) if each.character.hp]
    if heir := max(standing, key=lambda each: each.character.hp, default=None):
        play.say(f"That body was only a shadow, and {heir.name} is the real one")
        if has_the_turn(play, heir):
            take_the_turn(play, fighter.key)
        _let_go(play, heir)
        end_effect(play, fighter.key, DOWN)
        shift_hp(play, fighter.character, heir.character.hp - play.current(fighter.character).hp)
    return bool(heir)


def melt(play: Play, shadow: Sheet) -> None:
    play.say(f"{shadow.name} is gone")
    _let_go(play, shadow)


def melt_all(play: Play, fighter: Sheet) -> None:
    for shadow in shadows_of(play.scene, fighter):
        melt(play, shadow)


def _let_go(play: Play, shadow: Sheet) -> None:
    """With the last shadow, the technique is over and nothing is left to choose."""
    fighter = original(play.scene, shadow)
    delete_character(play, shadow.character)
    if not shadows_of(play.scene, fighter):
        play.withdraw_prompts(fighter.character, keep)
        for timer in conditions_with(fighter, MANY_SHADOWS):
            play.remove(timer, f"{timer.name} ends")


MOVES = (many_shadows, clasp, keep)
