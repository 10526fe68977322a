"""What each way of Losing It keeps a character from doing, and what it makes them do."""

from dataclasses import replace

from characters.rules.addons.dismemberment.panic import LOSING_IT, WAYS_TO_LOSE_IT
from characters.rules.addons.dismemberment.rolls import USUAL_DC
from characters.rules.combat import aiming, turns
from characters.rules.conditions import conditions_with
from characters.rules.events import TurnEnded
from characters.rules.modules import Activity
from characters.rules.roles import Role, Trial
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from sessions.engine.rolls import Tone

# The `amount` of the last is 1 from a failed check until the next is passed.
BERSERK, FLEEING, GIVEN_UP, CHILDLIKE, RAVING, MENDING = WAYS_TO_LOSE_IT.rows

LEAVE_IT_BE = Trial(Role.AWARENESS, "to leave it be", USUAL_DC)


def lost_to(sheet: Sheet, way: Condition) -> list[Condition]:
    return [each for each in conditions_with(sheet, LOSING_IT) if each.source == way.source]


def hindrance(scene: Scene, sheet: Sheet, activity: Activity) -> str | None:
    if lost_to(sheet, GIVEN_UP):
        return f"{sheet.name} has given up."
    if lost_to(sheet, FLEEING):
        return f"{sheet.name} can only run."
    if activity is Activity.REACTION:
        return f"{sheet.name} is raving, and cannot react." if lost_to(sheet, RAVING) else None
    if lost_to(sheet, CHILDLIKE):
        return f"{sheet.name} is as a small child, and does not know how."
    if sheet.is_fighting and lost_to(sheet, BERSERK):
        return f"{sheet.name} is berserk, and can only lash out."
    if sheet.is_fighting and any(each.amount for each in lost_to(sheet, MENDING)):
        return f"{sheet.name} is busy with the missing piece."
    return None


def other_hindrance(scene: Scene, sheet: Sheet) -> str | None:
    """Why they could not act even if they were not Losing It."""
    lost = conditions_with(sheet, LOSING_IT)
    calm = replace(sheet, rows=tuple(row for row in sheet.rows if row not in lost))
    return aiming.hindrance(replace(scene, sheets={**scene.sheets, calm.key: calm}), calm)


def as_a_turn_begins(play: Play, key: str) -> None:
    sheet = play.scene.sheets[key]
    for mending in lost_to(sheet, MENDING):
        is_free = not other_hindrance(play.scene, sheet)
        is_absorbed = is_free and not LEAVE_IT_BE.taken_by(play, sheet).succeeded
        play.add(mending, "amount", is_absorbed - mending.amount)
        if is_absorbed:
            play.say(f"{sheet.name} spends the turn on the missing piece", Tone.BAD)


def as_a_turn_ends(play: Play, event: TurnEnded) -> None:
    """Not at once, so that the others have a chance to drug them first."""
    sheet = play.scene.sheet_of(event.character)
    if lost_to(sheet, FLEEING) and not other_hindrance(play.scene, sheet):
        play.say(f"{sheet.name} runs from the fight", Tone.BAD)
        turns.leave(play, sheet)


def has_fled(sheet: Sheet) -> bool:
    """Someone who cannot run is still there, and a fight that starts has to count their rounds."""
    is_helpless = any(each.helpless for each in sheet.all(Condition))
    return bool(lost_to(sheet, FLEEING)) and not (sheet.is_fighting or is_helpless)
