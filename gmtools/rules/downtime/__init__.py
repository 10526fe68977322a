"""Downtime: nights and weeks of rest that pass in one step, and progress clocks."""

from characters.rules.chapters import read_rules
from characters.rules.conditions import TimeWillPass
from characters.rules.events import TimePassed
from characters.rules.modules import Module
from gmtools.rules.downtime import clocks, panels, paydays, rests
from sessions.engine.moves import moves_in
from sessions.engine.panels import Screen

DOWNTIME = Module(
    id="downtime",
    name="Downtime and clocks",
    summary="A night or a week passes in one step, and clocks show what is drawing near.",
    credit="the gmtools project",
    rules=read_rules(__name__),
    moves=[*moves_in(rests, clocks), *clocks.OPEN, *clocks.SECRET],
    screens=[
        Screen(
            id="time",
            title="Time",
            panels=[panels.calendar, panels.downtime, panels.open_clocks, panels.secret_clocks],
        )
    ],
    alerts=[panels.alert],
    listeners={TimeWillPass: paydays.stop_at_a_walkout, TimePassed: paydays.settle},
)
