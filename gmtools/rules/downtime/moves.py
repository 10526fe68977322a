"""A night passes, or a week: the form is the preview, and the entry is one step."""

from collections.abc import Callable, Sequence

from characters.rules.scene import Play, Scene
from gmtools.rules.downtime.chores import do_chores
from gmtools.rules.downtime.preview import preview
from gmtools.rules.people import people, person_choice
from sessions.engine.calendar import DAY, HOUR, until_morning
from sessions.engine.inputs import Choices, Input
from sessions.engine.moves import By, Move, move
from sessions.engine.records import Table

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
