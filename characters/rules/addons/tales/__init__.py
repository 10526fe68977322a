"""Tall tales: claim a past, and let the dice say whether it happened."""

from dataclasses import replace

from characters.rules.addons.tales import tale
from characters.rules.addons.tales.tale import Standing, Tale
from characters.rules.basics.panels import card
from characters.rules.catalogue import Brewable
from characters.rules.chapters import Listing, read_rules
from characters.rules.modules import AddOn
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.moves import moves_in
from sessions.engine.panels import Card, Offer, Panel, Shape, Token
from sessions.engine.rolls import Tone


def panel(scene: Scene, sheet: Sheet) -> Panel:
    return Panel(
        id="tales",
        title="Tales",
        empty="In dire straits, claim a past that would get you out. The dice say if it is true.",
        cards=[_card(each) for each in sheet.all(Tale)],
        offers=[
            Offer(tale.hazard, sheet.character, asks=True, icon="plus"),
            Offer(tale.grant, sheet.character, asks=True),
        ],
    )


def overview(scene: Scene) -> Panel:
    return Panel(
        id="pending-tales",
        title="Pending tales",
        empty="None. A tale that a player hazards may wait here for your test.",
        cards=[
            replace(_card(each), facts={sheet.name: each.peril})
            for sheet in scene.party
            for each in sheet.all(Tale)
            if each.standing is Standing.PENDING
        ],
    )


def _card(row: Tale) -> Card:
    if row.standing is Standing.PENDING:
        return card(
            row,
            token=Token(Shape.TILE, row.point),
            tag="Pending",
            tone=Tone.OPEN,
            note=f"{'An' if row.point == 8 else 'A'} {row.point} proves it, a 7 exposes it",
            text="",
            facts={"Peril": row.peril, "If proven": row.text},
            offers=[Offer(tale.test, row, is_main=True)],
        )
    sealed = card(row, token=Token(Shape.SEAL))
    if row.standing is Standing.PROVEN:
        return replace(sealed, icon="badge-check", tag="Proven", tone=Tone.GOOD)
    failed = replace(sealed, icon="badge-x", tone=Tone.BAD, text="")
    if row.standing is Standing.LIE:
        return replace(failed, tag="A lie", note=row.peril and f"Peril: {row.peril}")
    return replace(failed, tag="Void", note="Someone else proved it")


TALES = AddOn(
    id="tales",
    name="Tales",
    summary="In peril, claim a past that would save you. Two dice say whether it is true.",
    credit="“hazarding a tale”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[tale.first_throw, tale.put_to_the_test],
    content={"tall-tales": Listing(tale.TALES, note=lambda row: f"Peril: {row.peril}")},
    brewables=[Brewable(tale.TALES, "Tales", "a tale", besides=[tale.PERIL])],
    keeps=[Tale],
    moves=moves_in(tale),
    options=[tale.MOST_PENDING, tale.NEEDS_NOD],
    panels=[panel],
    overviews=[overview],
    gift=tale.TaleGift(),
)
