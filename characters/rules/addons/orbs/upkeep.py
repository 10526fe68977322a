"""What orbs do by themselves, as characters rest and time passes."""

from characters.rules.addons.orbs import beast
from characters.rules.addons.orbs.inventions import tinker_for_a_week
from characters.rules.addons.orbs.orb import Orb, awake_orbs, is_native, risk_madness
from characters.rules.addons.orbs.powers import LASTING, OX_FORM, end_effect, shrink
from characters.rules.addons.orbs.seekers import take_up_the_search, templates
from characters.rules.events import ChangingOwner, Removing, Rested, Retiring, TimePassed, pass_on
from characters.rules.rows import Condition
from characters.rules.scene import Play
from sessions.engine.audience import GM_ONLY
from sessions.engine.calendar import week_turns


def on_rest(play: Play, event: Rested) -> None:
    sheet = play.scene.sheet_of(event.character)
    if len(awake := awake_orbs(sheet)) > len(templates(sheet)):
        risk_madness(play, sheet, awake)
    is_called = (
        event.is_night and sheet.all(Orb) and not (templates(sheet) or is_native(play.scene))
    )
    if is_called and not play.scene.open_prompts(take_up_the_search, sheet.character):
        question = f"{sheet.name} has spent a night with an orb, and may become an orbseeker."
        seats = [sheet.character.seat]
        play.ask(question, take_up_the_search, sheet.character, seats=seats, optional=True)


def on_time_passing(play: Play, event: TimePassed) -> None:
    # Inventing comes first, while each sleeping orb still shows in which week it woke.
    for week_ends in week_turns(event.start, event.end):
        for sheet in play.scene.party:
            tinker_for_a_week(play, sheet, week_ends)
    for orb in play.scene.every(Orb):
        if orb.wakes_at is not None and orb.wakes_at <= event.end:
            audience = None if orb.owner else GM_ONLY
            play.set(orb, f"{orb.name} wakes", to=audience, awake=True, wakes_at=None)


def on_removal(play: Play, event: Removing) -> None:
    if isinstance(event.row, Condition) and event.row.effect == OX_FORM:
        shrink(play, event.row)
    elif isinstance(event.row, Condition) and event.row.effect == LASTING:
        beast.send_away(play, event.row.source)


def on_letting_go(play: Play, event: ChangingOwner) -> None:
    if not isinstance(event.thing, Orb):
        return
    play.set(event.thing, "", direction="")
    if event.thing.power == "crab":
        end_effect(play, event.thing)


def on_retirement(play: Play, event: Retiring) -> None:
    for orb in play.scene.sheet_of(event.character).all(Orb):
        pass_on(play, orb, None, f"{orb.name} goes back out into the world")
