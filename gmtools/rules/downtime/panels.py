"""Panels for the GM's Time screen, and the clocks that everyone sees on the front page."""

from dataclasses import replace

from characters.rules.basics.campaign import next_morning, pass_time
from characters.rules.basics.panels import card
from characters.rules.scene import Scene
from gmtools.rules.downtime import clocks, rests
from gmtools.rules.downtime.clocks import Clock
from sessions.engine.audience import Player
from sessions.engine.calendar import moment
from sessions.engine.panels import Card, Offer, Panel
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
        offers=[Offer(each, scene.table, asks=True) for each in rests.MOVES],
    )


def open_clocks(scene: Scene, gm: Player) -> Panel:
    return Panel(
        id="clocks",
        title="Clocks",
        chapter=CHAPTER,
        empty="Everyone sees these, on the front page and the table screen.",
        cards=_cards(scene, secret=False),
        offers=[Offer(clocks.OPEN.start, scene.table, asks=True)],
    )


def secret_clocks(scene: Scene, gm: Player) -> Panel:
    return Panel(
        id="secret-clocks",
        title="Secret clocks",
        chapter=CHAPTER,
        empty="Only you see these, until you show them.",
        cards=_cards(scene, secret=True),
        offers=[Offer(clocks.SECRET.start, scene.table, asks=True)],
    )


def alert(scene: Scene, player: Player) -> Panel:
    cards = _cards(scene, secret=False)
    if player.is_gm:
        return Panel(id="clocks", title="Clocks", screen="time", cards=cards)
    return Panel(id="clocks", title="Clocks", cards=[replace(it, origin=None) for it in cards])


def _cards(scene: Scene, *, secret: bool) -> list[Card]:
    return [_card(clock) for clock in scene.every(Clock) if clock.is_secret == secret]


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
