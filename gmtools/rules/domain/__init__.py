"""Domain play: five weeks of war on a hex map."""

from characters.rules.chapters import read_rules
from characters.rules.modules import AddOn
from gmtools.rules.domain import battles, maps, marches, panels, sides, war
from gmtools.rules.domain.records import KINDS
from sessions.engine.moves import moves_in
from sessions.engine.panels import Screen

DOMAIN = AddOn(
    id=panels.DOMAIN,
    name="Domain play",
    summary="Five weeks of war on a hex map, with secret moves and secret bids for battle.",
    credit="“it's a small (domain level) world”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    moves=moves_in(sides, war, battles, maps, marches),
    screens=[
        Screen(
            id=panels.DOMAIN,
            title="Domain",
            panels=[panels.armies, panels.map_tools],
            for_players=True,
            picture=panels.picture,
        )
    ],
    alerts=[panels.alert],
    panels=[panels.sheet_panel],
    keeps=KINDS,
)
