"""Loot: the party's stash, gifts, shares and hirelings."""

from characters.rules.chapters import read_rules
from characters.rules.events import Died, Reassigned, Retiring
from characters.rules.modules import Module
from gmtools.rules.loot import contracts, hiring, money, panels, stash
from sessions.engine.panels import Screen

LOOT = Module(
    id="loot",
    name="Loot",
    summary="A stash that the party shares, fair splits, and help that wants paying.",
    credit="the gmtools project",
    rules=read_rules(__name__),
    rolls=[hiring.loyalty_test],
    moves=[*stash.MOVES, *money.MOVES, *hiring.MOVES],
    panels=[panels.contract, panels.stash_at_hand],
    screens=[
        Screen(
            id="loot", title="Loot", panels=[panels.whole_stash, panels.hirelings], for_players=True
        )
    ],
    listeners={
        Reassigned: contracts.follow_employer,
        Retiring: contracts.end_contract,
        Died: contracts.end_contract,
    },
)
