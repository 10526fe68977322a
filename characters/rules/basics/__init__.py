"""What every campaign shares, whatever its ruleset."""

from characters.rules import classes, effects, events, panels, pauses, settling
from characters.rules.chapters import Listing, read_rules
from characters.rules.fights import foes
from characters.rules.fights import moves as fighting
from characters.rules.modules import Module
from characters.rules.moves import (
    campaign,
    creation,
    deaths,
    edits,
    health,
    kit,
    rests,
    roster,
    switches,
)
from characters.rules.roles import role_test
from characters.rules.rows import DOWN
from characters.rules.scene import Play
from characters.rules.steps import NameStep
from sessions.engine.rolls import chance
from sessions.engine.table_moves import REAL_DICE, TABLE_MOVES

_GROUPS = (campaign, creation, deaths, edits, fighting, foes, health, kit, rests, roster, switches)


def _settle(play: Play, event: events.Settling) -> None:
    settling.settle(play, event.start)
    switches.stand_in_for_questions(play, event.start)


BASICS = Module(
    id="basics",
    name="Basics",
    summary="Dice, secrets, undo, the six roles, damage, HP, rest and gear.",
    credit="the gmtools project, except where a rule names a post",
    rules=read_rules(__name__),
    rolls=[chance, role_test],
    options=[REAL_DICE],
    content={
        "gear": Listing(kit.GEAR, note=lambda item: item.traits()),
        "conditions": Listing(kit.CONDITIONS),
    },
    steps=[NameStep()],
    keeps=[
        DOWN,
        effects.ADVANTAGE,
        classes.GROUP,
        rests.BREATHER.group,
        rests.NIGHT.group,
        switches.STOWED_HP.slug,
    ],
    moves=[*TABLE_MOVES, *(move for group in _GROUPS for move in group.MOVES)],
    # The panels of starting gifts go before the last of these.
    panels=[panels.remains, panels.conditions, panels.gear],
    listeners={
        events.Settling: _settle,
        events.Died: pauses.on_going,
        events.Retiring: pauses.on_going,
        events.Rested: rests.on_rest,
        events.Expired: deaths.on_expiry,
        events.FightEnding: rests.on_fight_ending,
    },
)
