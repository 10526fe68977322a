"""Loot: the party's stash, gifts and shares of money, and hirelings."""

from characters.rules.chapters import read_rules
from characters.rules.events import Died, Reassigned, Retiring
from characters.rules.modules import Module
from gmtools.rules.loot import hirelings, panels, stash
from sessions.engine.moves import moves_in
from sessions.engine.panels import Screen

LOOT = Module(
    id="loot",
    name="Loot",
    summary="A stash that the party shares, fair splits, and help that wants paying.",
    credit="the gmtools project",
    rules=read_rules(__name__),
    rolls=[hirelings.loyalty_test],
    moves=moves_in(hirelings, stash),
    panels=[panels.own_contract, panels.stash_summary],
    screens=[
        Screen(
            id="loot",
            title="Loot",
            panels=[panels.whole_stash, panels.all_hirelings],
            for_players=True,
        )
    ],
    listeners={
        Reassigned: hirelings.follow_employer,
        Retiring: hirelings.end_contract,
        Died: hirelings.end_contract,
    },
)
