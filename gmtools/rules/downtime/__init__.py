"""Downtime: nights and weeks of rest that pass in one step, and progress clocks."""

from dataclasses import replace

from characters.rules.basics.campaign import next_morning, pass_time
from characters.rules.basics.panels import card
from characters.rules.chapters import read_rules
from characters.rules.conditions import TimeWillPass
from characters.rules.events import TimePassed
from characters.rules.modules import Module
from characters.rules.scene import Scene
from gmtools.rules.downtime import clocks, paydays, rests
from gmtools.rules.downtime.clocks import Clock
from sessions.engine.audience import Player
from sessions.engine.calendar import moment
from sessions.engine.moves import moves_in
from sessions.engine.panels import Card, Offer, Panel, Screen
from sessions.engine.records import Table
from sessions.engine.rolls import Tone
from sessions.engine.text import signed

CHAPTER = "downtime"
_TIME_STEPS = {"+10 min": (10, "minutes"), "+1 hour": (1, "hours"), "+1 week": (1, "weeks")}


def calendar_offers(table: Table) -> list[Offer]:
    steps = (
        Offer(pass_time, table, label, choices={"amount": amount, "unit": unit}, repeats=True)
        for label, (amount, unit) in _TIME_STEPS.items()
    )
    return [*steps, Offer(next_morning, table), Offer(pass_time, table, asks=True)]


def calendar(scene: Scene, gm: Player) -> Panel:
    return Panel(
        id="calendar",
        title=moment(scene.table.minute).capitalize(),
        chapter=CHAPTER,
        empty="These move the calendar, and nobody rests.",
        offers=calendar_offers(scene.table),
    )


def downtime(scene: Scene, gm: Player) -> Panel:
    return Panel(
        id="downtime",
        title="Downtime",
        chapter=CHAPTER,
        empty=rests.must_not_be_fighting(scene, scene.table)
        or "Rest and every chore in one step. You see what it will do first.",
        offers=[Offer(each, scene.table, asks=True) for each in (rests.night, rests.week)],
    )


def open_clocks(scene: Scene, gm: Player) -> Panel:
    return Panel(
        id="clocks",
        title="Clocks",
        chapter=CHAPTER,
        empty="Everyone sees these, on the front page and the table screen.",
        cards=[_card(clock) for clock in scene.every(Clock) if not clock.is_secret],
        offers=[Offer(clocks.OPEN.start, scene.table, asks=True)],
    )


def secret_clocks(scene: Scene, gm: Player) -> Panel:
    return Panel(
        id="secret-clocks",
        title="Secret clocks",
        chapter=CHAPTER,
        empty="Only you see these, until you show them.",
        cards=[_card(clock) for clock in scene.every(Clock) if clock.is_secret],
        offers=[Offer(clocks.SECRET.start, scene.table, asks=True)],
    )


def alert(scene: Scene, player: Player) -> Panel:
    cards = [_card(clock) for clock in scene.every(Clock) if not clock.is_secret]
    if player.is_gm:
        return Panel(id="clocks", title="Clocks", screen="time", cards=cards)
    return Panel(id="clocks", title="Clocks", cards=[replace(it, origin=None) for it in cards])


def _card(clock: Clock) -> Card:
    _, tick, remove = clocks.SECRET if clock.is_secret else clocks.OPEN
    up, down = (
        Offer(tick, clock, signed(by), choices={"step": by}, repeats=True) for by in (1, -1)
    )
    # On a full clock, Remove replaces +1. It asks first, so an extra tap does no harm.
    first = up if clock.count < clock.most else Offer(remove, clock)
    return replace(
        card(clock),
        tag=clock.reading,
        tone=Tone.BAD if clock.is_full else Tone.PLAIN,
        progress=(clock.count, clock.segments) if clock.segments else None,
        offers=[first, *([down] if clock.count else []), Offer(clocks.show, clock)],
        more=[Offer(tick, clock, "Tick by more", asks=True), Offer(remove, clock)],
    )


DOWNTIME = Module(
    id="downtime",
    name="Downtime and clocks",
    summary="A night or a week passes in one step, and clocks show what is drawing near.",
    credit="the gmtools project",
    rules=read_rules(__name__),
    moves=[*moves_in(rests, clocks), *clocks.OPEN, *clocks.SECRET],
    screens=[
        Screen(id="time", title="Time", panels=[calendar, downtime, open_clocks, secret_clocks])
    ],
    alerts=[alert],
    listeners={TimeWillPass: paydays.stop_at_a_walkout, TimePassed: paydays.settle},
)
