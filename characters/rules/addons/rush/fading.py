"""After the crisis: a rest turns the Rush back into Stamina, and without one it is lost."""

from characters.rules.addons.rush.dangers import withdraw_offer
from characters.rules.addons.rush.pool import FADING, POOL, has_a_rush, rush_of
from characters.rules.catalogue import give
from characters.rules.conditions import conditions_with, end_effect
from characters.rules.events import FightEnding, Rested, TimePassed
from characters.rules.pools import set_to
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import regain_hp
from sessions.engine.calendar import HOUR
from sessions.engine.moves import move
from sessions.engine.rolls import Origin

RUSH_A_STAMINA = 3


def on_fight_ending(play: Play, event: FightEnding) -> None:
    _begin_to_fade(play)


def _begin_to_fade(play: Play) -> None:
    fading = Condition(
        name="Fading Rush",
        text=f"Rest before it is gone, and every {RUSH_A_STAMINA} Rush buy back 1 Stamina.",
        origin=Origin.RULING,
        effect=FADING,
        ends_at=play.scene.table.from_now(HOUR),
    )
    for sheet in play.scene.party:
        if rush_of(sheet) and not conditions_with(sheet, FADING):
            play.say(f"{sheet.name} has {rush_of(sheet)} Rush left, and an hour in which to rest")
            give(play, fading, to=sheet.key, quietly=True)


def on_time_passing(play: Play, event: TimePassed) -> None:
    """Once the calendar moves outside a fight, the danger is no longer new or present."""
    for sheet in () if play.scene.fight or event.start == event.end else play.scene.party:
        withdraw_offer(play, sheet.character)
        if not conditions_with(sheet, FADING):
            _end_rush(play, sheet)


def on_rest(play: Play, event: Rested) -> None:
    """A breather moves the calendar, which would take the Rush of those who have yet to rest."""
    sheet = play.scene.sheet_of(event.character)
    lacking = play.scene.max_hp(sheet).total - sheet.character.hp
    if bought := min(rush_of(sheet) // RUSH_A_STAMINA, lacking):
        play.say(f"{bought * RUSH_A_STAMINA} Rush buy {bought} Stamina")
        regain_hp(play, sheet.character, bought)
    withdraw_offer(play, sheet.character)
    _end_rush(play, sheet)
    if not event.is_night:
        _begin_to_fade(play)


def _is_clear_of_the_fight(scene: Scene, character: Character) -> str | None:
    return "The crisis is not over." if scene.sheet_of(character).is_fighting else None


@move("rush.lose", "No chance to rest", on=Character, guards=[has_a_rush, _is_clear_of_the_fight])
def lose(play: Play, character: Character) -> None:
    play.title = "presses on without a rest"
    _end_rush(play, play.scene.sheet_of(character))


def _end_rush(play: Play, sheet: Sheet) -> None:
    set_to(play, sheet.key, POOL, 0)
    end_effect(play, sheet.key, FADING)


MOVES = (lose,)
