"""A night passes, or a week: the form is the preview, and the entry is one step."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace

from characters.rules.basics.rests import NIGHT_DIE, has_slept, needs_tending
from characters.rules.conditions import pass_time
from characters.rules.events import Rested, emit
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from characters.rules.vitality import regain_hp
from gmtools.rules.downtime.preview import preview
from gmtools.rules.people import people, person_choice
from sessions.engine.calendar import DAY, HOUR, until_morning
from sessions.engine.dice import thrown_for
from sessions.engine.inputs import Choices, Input
from sessions.engine.moves import By, Move, move
from sessions.engine.records import Table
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


SHORTEST_NIGHT = 8 * HOUR


def is_peaceful(scene: Scene, table: Table) -> str | None:
    return "Nobody can rest in a fight. End it first." if scene.fight else None


def _sleepless(scene: Scene, table: Table) -> Sequence[Input]:
    everyone = people(scene)
    choice = person_choice(
        scene, "sleepless", "Who gets no rest", everyone, most=len(everyone), required=False
    )
    return [choice] if everyone else []


def _downtime(stretch: str, nights: Callable[[Table], Sequence[int]]) -> Move:
    def rule(play: Play, table: Table, *, sleepless: Sequence[str] = ()) -> None:
        play.title = f"lets a {stretch} pass"
        for key in sleepless:
            play.say(f"{play.scene.sheets[key].name}: No rest")
        do_chores(play, nights(table), sleepless)

    def tally(scene: Scene, table: Table, choices: Choices) -> str:
        return preview(scene, lambda play: rule(play, table, **choices))

    return move(
        f"downtime.{stretch}",
        f"A {stretch} passes",
        by=By.GM,
        inputs=_sleepless,
        guards=[is_peaceful],
        tally=tally,
        button=f"Let the {stretch} pass",
    )(rule)


night = _downtime("night", lambda table: [max(SHORTEST_NIGHT, until_morning(table.minute))])
week = _downtime("week", lambda table: [DAY] * 7)

MOVES = (night, week)
