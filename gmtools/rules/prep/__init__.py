"""Prep: the notes and random tables that the GM writes beforehand."""

from characters.rules.chapters import read_rules
from characters.rules.modules import Module
from gmtools.rules.prep import notes, panels, tables
from sessions.engine.moves import moves_in
from sessions.engine.panels import Screen

PREP = Module(
    id="prep",
    name="Prep",
    summary="Notes, foes and random tables, kept behind the GM's screen until they are wanted.",
    credit="gmtools",
    rules=read_rules(__name__),
    moves=moves_in(notes, tables),
    screens=[
        Screen(
            id="prep",
            title="Prep",
            picture=panels.all_tables,
            panels=[panels.all_notes, panels.bestiary],
        ),
        Screen(id="handouts", title="Handouts", panels=[panels.handouts], for_players=True),
    ],
)
