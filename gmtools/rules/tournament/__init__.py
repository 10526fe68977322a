"""The tournament: sixteen fighters, two defeats each, and a purse."""

from characters.rules.chapters import read_rules
from characters.rules.events import FightEnding, WentDown
from characters.rules.modules import Activity, AddOn
from gmtools.rules.tournament import entering, hosting, matches, panels, picture
from gmtools.rules.tournament.records import Entrant, Tournament
from sessions.engine.panels import Screen

TOURNAMENT = AddOn(
    id="tournament",
    name="Tournament",
    summary="A double-elimination bracket for up to sixteen, with prize money.",
    credit="“reverse dragonball stew”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    moves=[*hosting.MOVES, *entering.MOVES, *matches.MOVES, hosting.pay_prizes],
    options=[hosting.PRIZES_STACK],
    screens=[
        Screen(
            id="tournament",
            title="Tournament",
            panels=[panels.entry_list, panels.terms],
            for_players=True,
            picture=picture.picture,
        )
    ],
    alerts=[panels.ring, panels.up_next],
    listeners={WentDown: matches.on_felling, FightEnding: matches.on_fight_ending},
    hindrances={Activity.JOINING_THE_FIGHT: matches.keeps_out},
    keeps=[Tournament, Entrant],
)
