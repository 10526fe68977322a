"""The chores of a stretch of downtime. Each is done by the rule that listens for it."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from characters.rules.basics.rests import NIGHT_DIE, has_slept, needs_tending
from characters.rules.conditions import pass_time
from characters.rules.events import Rested, emit
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from characters.rules.vitality import regain_hp
from gmtools.rules.people import people
from sessions.engine.dice import thrown_for
from sessions.engine.running.folding import folded_changes, folded_lines
from sessions.engine.text.wording import counted


def do_chores(play: Play, nights: Sequence[int], sleepless: Collection[str]) -> None:
    """Each of the `nights` is the minutes that pass after one rest.

    Rest comes first, because the calendar would take away what it spends, such as the Rush.
    """
    healing: defaultdict[str, list[int]] = defaultdict(list)
    told: set[str] = set()
    for done, minutes in enumerate(nights):
        for key in [sheet.key for sheet in people(play.scene) if sheet.key not in sleepless]:
            sheet = play.scene.sheets[key]
            if not (reason := _why_no_rest(play.scene, sheet)):
                _rest(play, sheet, healing[key], len(nights) - done)
            elif reason not in told:
                play.say(reason)
                told.add(reason)
        pass_time(play, minutes)
    play.lines = folded_lines(play.lines)
    play.changes = folded_changes(play.changes)


def _why_no_rest(scene: Scene, sheet: Sheet) -> str | None:
    if needs_tending(scene, sheet.character):
        return f"{sheet.name}: No rest until they are tended"
    return f"{sheet.name}: Has slept already today" if has_slept(scene, sheet.character) else None


def _healing(play: Play, lacking: int, nights: int) -> list[int]:
    """A die for each night until none is needed, thrown ahead so that one line holds them."""
    faces: list[int] = []
    while sum(faces) < lacking and len(faces) < nights:
        faces.append(play.dice.die(NIGHT_DIE))
    play.say(f"{sum(faces)} HP from {counted(len(faces), 'night')} of rest")
    return faces


def _rest(play: Play, sheet: Sheet, healing: list[int], nights_left: int) -> None:
    """The rules of rest speak as if of one character, so each line is given the name."""
    first = len(play.lines)
    lacking = play.scene.max_hp(sheet).total - sheet.character.hp
    if lacking > 0 and play.scene.rules.shows_hp:
        with thrown_for(f"A night of {sheet.name}'s rest"):
            healing.extend(() if healing else _healing(play, lacking, nights_left))
        regain_hp(play, sheet.character, healing.pop(0))
    emit(play, Rested(sheet.character, is_night=True))
    play.lines[first:] = [
        replace(
            line,
            text=f"{sheet.name}: {line.text}",
            stake=line.stake and f"{sheet.name}: {line.stake}",
        )
        for line in play.lines[first:]
    ]
