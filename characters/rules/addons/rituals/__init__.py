"""Rituals: slow magic, in up to seven steps."""

from characters.rules.addons.rituals import cults, ritual
from characters.rules.basics.panels import card
from characters.rules.catalogue import Brewable
from characters.rules.chapters import Listing, read_rules
from characters.rules.modules import AddOn
from characters.rules.rows import Trait
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.calendar import span
from sessions.engine.moves import moves_in
from sessions.engine.panels import Card, Offer, Panel
from sessions.engine.rolls import Tone


def panel(scene: Scene, sheet: Sheet) -> Panel:
    cards = [
        *(_initiate_card(scene, sheet, cult) for cult in sheet.marked(Trait, cults.INITIATE)),
        *(_novice_card(cult) for cult in sheet.marked(Trait, cults.NOVICE)),
        *(_ritual_card(each) for each in sheet.all(ritual.Ritual)),
    ]
    offers = [Offer(ritual.learn, sheet.character, asks=True, icon="plus")]
    if cards:
        offers.append(Offer(cults.join, sheet.character, asks=True))
    return Panel(id="rituals", title="Rituals", cards=cards, offers=offers)


def manoeuvres(scene: Scene, sheet: Sheet) -> list[Offer]:
    return [Offer(ritual.perform, each, each.name, asks=True) for each in sheet.all(ritual.Ritual)]


def _initiate_card(scene: Scene, sheet: Sheet, cult: Trait) -> Card:
    sensed = [each.name for each in cults.sensed_by(scene, sheet)]
    note = f"You sense {', '.join([*sensed, 'any talented magician'])} and any powerful spirit"
    offers = [Offer(cults.speak, cult, asks=True)]
    return card(cult, icon="eye", note=note, tag="Initiate", tone=Tone.GOOD, offers=offers)


def _novice_card(cult: Trait) -> Card:
    note = "No talent until you are initiated. Ask the GM what that will take"
    offers = [Offer(cults.initiate, cult)]
    return card(cult, icon="eye-closed", note=note, tag="Novice", tone=Tone.OPEN, offers=offers)


def _ritual_card(row: ritual.Ritual) -> Card:
    perform = Offer(ritual.perform, row, asks=True, is_main=True)
    facts = {"Rite": row.outline} if row.outline else {}
    return card(row, icon="flame", note=span(row.minutes()), facts=facts, offers=[perform])


RITUALS = AddOn(
    id="rituals",
    name="Rituals",
    summary="Slow magic with candles, helpers and one roll. Spirits may want something back.",
    credit="“talent, time and tools”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    content={
        "paths": Listing(ritual.RITUALS, note=lambda row: row.outline),
        "spirits": Listing(ritual.PRICES),
        "cults": Listing(cults.CULTS),
    },
    brewables=[
        Brewable(ritual.RITUALS, "Rituals", "a ritual"),
        Brewable(ritual.PRICES, "Spirits' prices", "a price"),
        Brewable(cults.CULTS, "Cults", "a cult"),
    ],
    keeps=[ritual.Ritual, cults.INITIATE, cults.NOVICE, ritual.WORKING, ritual.PRICE],
    moves=moves_in(cults, ritual),
    panels=[panel],
    manoeuvres=manoeuvres,
)
