"""Rituals: slow magic, in up to seven steps."""

from characters.rules.addons.rituals import initiation, panels, performing, ritual
from characters.rules.addons.rituals.cults import CULTS, INITIATE
from characters.rules.catalogue import Brewable
from characters.rules.chapters import Listing, read_rules
from characters.rules.modules import AddOn

RITUALS = AddOn(
    id="rituals",
    name="Rituals",
    summary="Slow magic with candles, helpers and one roll. Spirits may want something back.",
    credit="“talent, time and tools”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    content={
        "paths": Listing(ritual.RITUALS, note=lambda row: row.outline),
        "spirits": Listing(performing.PRICES),
        "cults": Listing(CULTS),
    },
    brewables=[
        Brewable(ritual.RITUALS, "Rituals", "a ritual"),
        Brewable(performing.PRICES, "Spirits' prices", "a price"),
        Brewable(CULTS, "Cults", "a cult"),
    ],
    keeps=[ritual.Ritual, INITIATE, initiation.NOVICE, performing.WORKING, performing.PRICE],
    moves=[*performing.MOVES, *initiation.MOVES],
    panels=[panels.rituals],
    manoeuvres=panels.manoeuvres,
)
