"""The GM's moves on the whole campaign: its calendar, its add-ons and its house rules."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from characters.rules import effects
from characters.rules.pauses import conclude
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from sessions.engine.calendar import DAY, FIRST_MORNING, HOUR, WEEK, YEAR, span
from sessions.engine.inputs import Choice, Flag, Input, Number, Option, filled
from sessions.engine.moves import By, move
from sessions.engine.records import Table
from sessions.engine.refusals import Refusal
from sessions.engine.table_moves import REAL_DICE

if TYPE_CHECKING:
    from characters.rules.rulebook import Rulebook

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
    _advance(play, table, DAY - (table.minute - FIRST_MORNING) % DAY)


def _advance(play: Play, table: Table, minutes: int) -> None:
    play.title = f"lets {span(minutes)} pass"
    effects.pass_time(play, minutes)


def _options(scene: Scene, table: Table) -> Sequence[Input]:
    options = [option for module in scene.rules.modules for option in module.options]
    return filled([REAL_DICE, *options], table.options)


@move("house-rules", "House rules", by=By.GM, inputs=_options, piecemeal=True)
def set_house_rules(play: Play, table: Table, **values: Any) -> None:
    play.title = "changes a house rule"
    for option in _options(play.scene, table):
        if (value := values.get(option.name, option.initial)) != option.initial:
            shown = ("yes" if value else "no") if isinstance(value, bool) else value
            options = play.scene.table.options | {option.name: value}
            play.set(table, f"{option.label}: {shown}", options=options)


def _switches(scene: Scene, table: Table) -> Sequence[Input]:
    rules = scene.rules
    return [
        Flag(addon.id, addon.name, initial=rules.has(addon.id), hint=addon.summary)
        for addon in rules.shelf
        if addon.id not in rules.ruleset.includes
    ]


@move("add-ons", "Add-ons", by=By.GM, inputs=_switches, piecemeal=True)
def switch_addons(play: Play, table: Table, **wanted: bool) -> None:
    """What an add-on has put on the sheets is stowed while it is off, and comes back with it."""
    was = play.scene.rules
    switches = {each.name: each.initial for each in _switches(play.scene, table)} | wanted
    chosen = [addon_id for addon_id, is_on in switches.items() if is_on]
    now = was.with_addons(*chosen)
    for addon in now.addons:
        for needed in was.shelf:
            if needed.id in addon.needs and wanted.get(needed.id) is False:
                raise Refusal(f"{addon.name} needs {needed.name}. Turn off {addon.name} first.")
    going = {addon.id for addon in was.addons if not now.has(addon.id)}
    conclude(play, lambda asked, attack: bool(attack.reached and attack.reached[1] in going))
    play.title = "changes the add-ons"
    for addon in was.shelf:
        if was.has(addon.id) != now.has(addon.id):
            told = "on" if now.has(addon.id) else "off. What it put on the sheets is kept"
            play.say(f"{addon.name}: {told}")
    if play.lines:
        _put_on_the_calendar(play, now)
        play.set(table, "", addons=tuple(addon.id for addon in now.addons))
        # What comes back may be overdue.
        effects.pass_time(play, 0)


def _put_on_the_calendar(play: Play, rules: "Rulebook") -> None:
    """Nobody counts the rounds of a condition that these rules stow, so it needs a time to end."""
    for condition in play.scene.every(Condition):
        if condition.rounds and not condition.ends_at and rules.stows(condition):
            minutes = condition.rounds // effects.ROUNDS_A_MINUTE + 1
            play.set(condition, "", ends_at=play.scene.table.from_now(minutes))


MOVES = (pass_time, next_morning, set_house_rules, switch_addons)
