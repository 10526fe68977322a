"""The Rush pool: rolling it up when danger appears, and its fading or conversion afterwards."""

from fractions import Fraction
from math import ceil

from characters.rules.catalogue import give
from characters.rules.combat.aiming import hindrance, is_elsewhere, why_not_act
from characters.rules.conditions import conditions_with, end_effect
from characters.rules.creation.classes import Class, class_of
from characters.rules.events import CharacterEvent, FightEnding, Joined, Rested, TimePassed
from characters.rules.modules import Activity
from characters.rules.pools import add_to, left_in, set_to
from characters.rules.rows import Condition, Pool
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import is_down, lose_hp, regain_hp
from sessions.engine.calendar import HOUR
from sessions.engine.inputs import Flag, Input, Number, if_over
from sessions.engine.moves import By, move
from sessions.engine.records import Table
from sessions.engine.rolls import Origin
from sessions.engine.text import counted

POOL = Pool(slug="rush", name="Rush", origin=Origin.POST)
FADING = "rush-fading"  # The effect that marks a Rush left between a fight and a rest.
MOST_BUTTONS = 6  # A question with more amounts than this to choose from opens a form instead.
RUSH_PER_STAMINA = 3  # How much Rush buys back 1 Stamina in a rest.

BY_CLASS = Flag("rush-by-class", "Class limits the dice of a Rush")
_DICE_PER_LEVEL = {
    Class.FIGHTER: Fraction(1),
    Class.CLERIC: Fraction(2, 3),
    Class.THIEF: Fraction(2, 3),
    Class.WIZARD: Fraction(1, 3),
}


def rush_of(sheet: Sheet) -> int:
    return left_in(sheet, POOL)


def _must_have_rush(scene: Scene, character: Character) -> str | None:
    return None if rush_of(scene.sheet_of(character)) else f"{character.name} has no Rush."


def initiative(scene: Scene, sheet: Sheet) -> tuple[int, int]:
    """Order fighters by Rush, and those who have none by Stamina."""
    rush = rush_of(sheet)
    return rush, 0 if rush else sheet.character.hp


def most_dice(scene: Scene, sheet: Sheet) -> int:
    """Return the most dice that the level allows, at 1 Stamina each, keeping the last point."""
    chosen = class_of(sheet) if scene.option(BY_CLASS) else None
    for_level = ceil(sheet.character.level * _DICE_PER_LEVEL[chosen or Class.FIGHTER])
    return max(0, min(for_level, sheet.character.hp - 1))


def _why_not_roll_up(scene: Scene, character: Character) -> str | None:
    sheet = scene.sheet_of(character)
    if is_down(sheet):
        return f"{sheet.name} is down."
    if hindrance(scene, sheet, Activity.HURRYING):
        return f"{sheet.name} is carrying too much for a Rush."
    return None if most_dice(scene, sheet) else f"{sheet.name} has no Stamina to spend on a Rush."


def _roll_up_inputs(scene: Scene, character: Character) -> list[Input]:
    most, hint = most_dice(scene, scene.sheet_of(character)), "Each point buys a d6 of Rush."
    why_not = if_over(most, f"{character.name} can spend only {most} Stamina.")
    label = "Stamina to spend"
    return [Number("stamina", label, least=1, most=most, initial=most, hint=hint, why_not=why_not)]


@move(
    "rush.roll", "Roll up a Rush", by=By.ANSWER, inputs=_roll_up_inputs, guards=[_why_not_roll_up]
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
            _face_danger(play, sheet)


def on_joined(play: Play, event: Joined) -> None:
    """Offer a Rush to a person who joins a fight, or to all if a foe joins after it has begun.

    Foes who are there before the first round are all one danger. The danger is not new to someone
    who returns to the fight, or to a body that a rule has made.
    """
    scene = play.scene
    joiner = scene.sheet_of(event.character)
    is_back = scene.fight and joiner.key in scene.fight.order
    is_rushing = rush_of(joiner) and not conditions_with(joiner, FADING)
    if joiner.is_person and not (is_back or is_rushing):
        _face_danger(play, joiner)
    elif joiner.is_foe and scene.fight and scene.fight.round:
        for sheet in scene.fighters:
            _face_danger(play, sheet)


def withdraw_offer(play: Play, event: CharacterEvent) -> None:
    """Withdraw the offer of a Rush, once the character's turn ends or they go down."""
    play.withdraw_prompts(event.character, roll_up)


def _face_danger(play: Play, sheet: Sheet) -> None:
    """Drop any fading Rush, and offer a new one."""
    if conditions_with(sheet, FADING):
        play.say(f"{sheet.name} has had no rest, and the old Rush is lost")
        _end_rush(play, sheet)
    is_asked = play.scene.open_prompts(roll_up, sheet.character)
    if sheet.is_foe or is_asked or _why_not_roll_up(play.scene, sheet.character):
        return
    amounts = range(1, most_dice(play.scene, sheet) + 1)
    answers = [(f"{each}d6 for {each} Stamina", {"stamina": each}) for each in amounts]
    play.ask(
        f"Danger! Does {sheet.name} spend up to {counted(len(amounts), 'point')} of Stamina "
        "on a Rush?",
        roll_up,
        sheet.character,
        to_player=True,
        optional=True,
        answers=answers if len(answers) <= MOST_BUTTONS else (),
    )


@move("rush.careful", "Take care while menaced", guards=[_must_have_rush, why_not_act])
def take_care(play: Play, character: Character) -> None:
    play.title = "acts with care, in spite of the danger"
    add_to(play, character.key, POOL, -1)


def begin_to_fade(play: Play, event: FightEnding | Rested) -> None:
    """Give everyone who has Rush left an hour in which to rest."""
    fading = Condition(
        name="Fading Rush",
        text=f"Rest before it is gone, and every {RUSH_PER_STAMINA} Rush buy back 1 Stamina.",
        origin=Origin.RULING,
        effect=FADING,
        ends_at=play.scene.table.from_now(HOUR),
    )
    for sheet in play.scene.party:
        if rush_of(sheet) and not conditions_with(sheet, FADING):
            play.say(f"{sheet.name} has {rush_of(sheet)} Rush left, and an hour in which to rest")
            give(play, fading, to=sheet.key, quietly=True)


def on_time_passed(play: Play, event: TimePassed) -> None:
    """End offers, and any Rush that is not fading, once time passes outside a fight."""
    for sheet in () if play.scene.fight or event.start == event.end else play.scene.party:
        play.withdraw_prompts(sheet.character, roll_up)
        if not conditions_with(sheet, FADING):
            _end_rush(play, sheet)


def on_rested(play: Play, event: Rested) -> None:
    """Turn the character's Rush back into Stamina."""
    sheet = play.scene.sheet_of(event.character)
    lacking = play.scene.max_hp(sheet).total - sheet.character.hp
    if bought := min(rush_of(sheet) // RUSH_PER_STAMINA, lacking):
        play.say(f"{bought * RUSH_PER_STAMINA} Rush buy {bought} Stamina")
        regain_hp(play, sheet.character, bought)
    play.withdraw_prompts(sheet.character, roll_up)
    _end_rush(play, sheet)
    if not event.is_night:
        # A breather moves the calendar, which would end the Rush of those who have yet to rest.
        begin_to_fade(play, event)


def _must_be_safe(scene: Scene, character: Character) -> str | None:
    return "The crisis is not over." if scene.sheet_of(character).is_fighting else None


@move("rush.lose", "No chance to rest", guards=[_must_have_rush, _must_be_safe])
def lose_rush(play: Play, character: Character) -> None:
    play.title = "presses on without a rest"
    _end_rush(play, play.scene.sheet_of(character))


def _end_rush(play: Play, sheet: Sheet) -> None:
    set_to(play, sheet.key, POOL, 0)
    end_effect(play, sheet.key, FADING)
