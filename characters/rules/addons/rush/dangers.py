"""Facing danger: rolling up a Rush when it appears, and keeping steady while it is near."""

from collections.abc import Sequence

from characters.rules.addons.rush.classes import dice_for_level
from characters.rules.addons.rush.pool import FADING, MOST_BUTTONS, POOL, has_a_rush, rush_of
from characters.rules.combat.aiming import can_act, hindrance, is_elsewhere
from characters.rules.conditions import conditions_with, end_effect
from characters.rules.events import CharacterEvent, Joined
from characters.rules.modules import Activity
from characters.rules.pools import add_to, set_to
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Nature, Sheet
from characters.rules.vitality import is_down, lose_hp
from sessions.engine.inputs import Input, Number
from sessions.engine.moves import By, move
from sessions.engine.records import Table
from sessions.engine.text.wording import counted


def most_dice(scene: Scene, sheet: Sheet) -> int:
    """Each costs a point of Stamina, and the last point cannot be spent."""
    return max(0, min(dice_for_level(scene, sheet), sheet.character.hp - 1))


def _can_roll_up(scene: Scene, character: Character) -> str | None:
    sheet = scene.sheet_of(character)
    if is_down(sheet):
        return f"{sheet.name} is down."
    if hindrance(scene, sheet, Activity.HURRYING):
        return f"{sheet.name} is carrying too much for a Rush."
    return None if most_dice(scene, sheet) else f"{sheet.name} has no Stamina to spend on a Rush."


def _stamina(scene: Scene, character: Character) -> Sequence[Input]:
    most, hint = most_dice(scene, scene.sheet_of(character)), "Each point buys a d6 of Rush."
    return [Number("stamina", "Stamina to spend", least=1, most=most, initial=most, hint=hint)]


@move(
    "rush.roll",
    "Roll up a Rush",
    on=Character,
    by=By.ANSWER,
    inputs=_stamina,
    guards=[_can_roll_up],
)
def roll_up(play: Play, character: Character, *, stamina: int) -> None:
    play.title = "rolls up a Rush"
    rush = play.dice.total(stamina, 6)
    play.say(f"{stamina} Stamina for {rush} Rush")
    lose_hp(play, character, stamina)
    add_to(play, character.key, POOL, rush)


@move("rush.danger", "A new danger", by=By.GM)
def new_danger(play: Play, table: Table) -> None:
    play.title = "brings a new danger"
    scene = play.scene
    for sheet in scene.fighters if scene.fight else scene.party:
        if not is_elsewhere(scene, sheet):
            _alarm(play, sheet)


def on_joining(play: Play, event: Joined) -> None:
    """Foes who are there before the first round are all one danger: the fight itself.

    To a body that a rule has made, or someone who is back in it, the danger is not new.
    """
    scene = play.scene
    joiner = scene.sheet_of(event.character)
    is_back = bool(scene.fight and joiner.key in scene.fight.order) or (
        rush_of(joiner) and not conditions_with(joiner, FADING)
    )
    if event.character.nature is Nature.PERSON and not is_back:
        _alarm(play, joiner)
    elif joiner.is_foe and scene.fight and scene.fight.round:
        for sheet in scene.fighters:
            _alarm(play, sheet)


def on_too_late(play: Play, event: CharacterEvent) -> None:
    withdraw_offer(play, event.character)


def withdraw_offer(play: Play, character: Character) -> None:
    play.withdraw_prompts(character, roll_up)


def _alarm(play: Play, sheet: Sheet) -> None:
    if conditions_with(sheet, FADING):
        play.say(f"{sheet.name} has had no rest, and the old Rush is lost")
        set_to(play, sheet.key, POOL, 0)
        end_effect(play, sheet.key, FADING)
    if not (sheet.is_foe or play.scene.open_prompts(roll_up, sheet.character)):
        _offer(play, sheet)


def _offer(play: Play, sheet: Sheet) -> None:
    if _can_roll_up(play.scene, sheet.character):
        return
    amounts = range(1, most_dice(play.scene, sheet) + 1)
    answers = [(f"{each}d6 for {each} Stamina", {"stamina": each}) for each in amounts]
    play.ask(
        f"Danger! Does {sheet.name} spend up to {counted(len(amounts), 'point')} of Stamina "
        "on a Rush?",
        roll_up,
        sheet.character,
        seats=play.scene.seats_of(sheet.character),
        optional=True,
        answers=answers if len(answers) <= MOST_BUTTONS else (),
    )


@move("rush.careful", "Take care while menaced", on=Character, guards=[has_a_rush, can_act])
def take_care(play: Play, character: Character) -> None:
    play.title = "acts with care, in spite of the danger"
    add_to(play, character.key, POOL, -1)


MOVES = (roll_up, new_danger, take_care)
