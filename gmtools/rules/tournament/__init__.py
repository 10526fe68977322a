"""The tournament: a double-elimination bracket for up to sixteen, with prize money."""

from characters.rules.chapters import read_rules
from characters.rules.events import FightEnding, WentDown
from characters.rules.modules import Activity, AddOn
from gmtools.rules.tournament import entering, hosting, matches, panels
from gmtools.rules.tournament.records import Entrant, Tournament
from sessions.engine.moves import moves_in
from sessions.engine.panels import Screen

TOURNAMENT = AddOn(
    id="tournament",
    name="Tournament",
    summary="A double-elimination bracket for up to sixteen, with prize money.",
    credit="“reverse dragonball stew”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    moves=moves_in(entering, hosting, matches),
    options=[hosting.PRIZES_STACK],
    screens=[
        Screen(
            id="tournament",
            title="Tournament",
            panels=[panels.entry_list, panels.hosting_tools],
            for_players=True,
            picture=panels.picture,
        )
    ],
    alerts=[panels.ring_panel, panels.up_next],
    listeners={WentDown: matches.on_went_down, FightEnding: matches.on_fight_ending},
    hindrances={Activity.JOINING_THE_FIGHT: matches.bar_outsiders},
    keeps=[Tournament, Entrant],
)
