"""Convenience: points and luck rolls that decide whether a handy thing is there."""

from characters.rules.chapters import read_rules
from characters.rules.events import FightBegan, FightEnding
from characters.rules.modules import AddOn
from characters.rules.shared.luck import LENT_LUCK, LuckStep, roll_luck
from gmtools.rules.convenience import luck, panels, points
from sessions.engine.moves import moves_in
from sessions.engine.panels import Screen

CONVENIENCE = AddOn(
    id="convenience",
    name="Convenience",
    summary="Is there a rock to hand? Spend one of the party's points, or ask your luck.",
    credit="“Convience Dice: Points of Convienience for RPG play”, by Claytonian",
    rules=read_rules(__name__),
    rolls=[luck.luck_question],
    moves=[*moves_in(luck, points), roll_luck],
    steps=[LuckStep()],
    panels=[panels.sheet_panel],
    screens=[
        Screen(
            id="dungeon",
            title="Dungeon",
            panels=[panels.pools, panels.party_luck],
            for_players=True,
        )
    ],
    alerts=[panels.alert],
    listeners={FightBegan: points.on_fight_beginning, FightEnding: points.on_fight_ending},
    keeps=[points.Points, LENT_LUCK.slug, luck.FLEETING.slug],
)
