"""Tales on the sheet and on the dashboard."""

from dataclasses import replace

from characters.rules.addons.tales import moves
from characters.rules.addons.tales.tale import Standing, Tale
from characters.rules.basics.panels import card
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.panels import Card, Offer, Panel
from sessions.engine.rolls import Tone


def tales(scene: Scene, sheet: Sheet) -> Panel:
    return Panel(
        id="tales",
        title="Tales",
        empty="In dire straits, claim a past that would get you out. The dice say if it is true.",
        cards=[_card(tale) for tale in sheet.all(Tale)],
        offers=[
            Offer(moves.hazard, sheet.character, asks=True),
            Offer(moves.grant, sheet.character, asks=True),
        ],
    )


def pending_tales(scene: Scene) -> Panel:
    return Panel(
        id="pending-tales",
        title="Pending tales",
        empty="None. A tale that a player hazards may wait here for your test.",
        cards=[
            replace(_card(tale), note=f"{sheet.name} · {tale.peril}", text="")
            for sheet in scene.party
            for tale in sheet.all(Tale)
            if tale.standing is Standing.PENDING
        ],
    )


def _card(tale: Tale) -> Card:
    tag, tone = {
        Standing.PENDING: (f"Pending on {tale.point}", Tone.OPEN),
        Standing.PROVEN: ("Proven", Tone.GOOD),
        Standing.LIE: ("A lie", Tone.BAD),
        Standing.VOID: ("Void: proved by another", Tone.BAD),
    }[tale.standing]
    return replace(
        card(tale, note=tale.peril and f"Peril: {tale.peril}"),
        tag=tag,
        tone=tone,
        text="" if tone is Tone.BAD else tale.text,
        offers=[Offer(moves.test, tale)],
    )
