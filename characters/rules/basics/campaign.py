"""The GM's moves on the whole campaign: its calendar and its house rules."""

from collections.abc import Sequence
from typing import Any

from characters.rules import conditions
from characters.rules.scene import Play, Scene
from sessions.engine.calendar import DAY, HOUR, WEEK, YEAR, span, until_morning
from sessions.engine.inputs import Choice, Input, Number, Option, filled
from sessions.engine.moves import By, move
from sessions.engine.records import Table
from sessions.engine.refusals import Refusal

UNITS = {"minutes": 1, "hours": HOUR, "days": DAY, "weeks": WEEK}


@move(
    "time.pass",
    "Pass time",
    by=By.GM,
    inputs=[
        Number("amount", "How many", least=1, most=9999, initial=1),
        Choice("unit", "Of what", options=[Option(unit, unit) for unit in UNITS], initial="days"),
    ],
)
def pass_time(play: Play, table: Table, *, amount: int, unit: str) -> None:
    if amount * UNITS[unit] > YEAR:
        raise Refusal("Pass at most 365 days at a time.", field="amount")
    _advance(play, table, amount * UNITS[unit])


@move("time.morning", "Next morning", by=By.GM)
def next_morning(play: Play, table: Table) -> None:
    _advance(play, table, until_morning(table.minute))


def _advance(play: Play, table: Table, minutes: int) -> None:
    play.title = f"lets {span(minutes)} pass"
    conditions.pass_time(play, minutes)


def _options(scene: Scene, table: Table) -> Sequence[Input]:
    options = [option for module in scene.rules.modules for option in module.options]
    return filled(options, table.options)


@move("house-rules", "House rules", by=By.GM, inputs=_options, in_place=True)
def set_house_rules(play: Play, table: Table, **values: Any) -> None:
    play.title, play.is_correction = "changes a house rule", True
    for option in _options(play.scene, table):
        if (value := values.get(option.name, option.initial)) != option.initial:
            shown = ("yes" if value else "no") if isinstance(value, bool) else value
            options = play.scene.table.options | {option.name: value}
            play.set(table, f"{option.label}: {shown}", options=options)


MOVES = (pass_time, next_morning, set_house_rules)
