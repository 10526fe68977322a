"""What every campaign shares, whatever its ruleset."""

from characters.rules.chapters import Listing, read_rules
from characters.rules.modules import Module
from characters.rules.moves.kit import CONDITIONS, GEAR
from characters.rules.roles import role_test
from sessions.engine.rolls import chance
from sessions.engine.table_moves import REAL_DICE

BASICS = Module(
    id="basics",
    name="Basics",
    summary="Dice, secrets, undo, the six roles, damage, HP, rest and gear.",
    credit="the gmtools project, except where a rule names a post",
    rules=read_rules(__name__),
    rolls=[chance, role_test],
    options=[REAL_DICE],
    content={
        "gear": Listing(GEAR, note=lambda item: item.traits()),
        "conditions": Listing(CONDITIONS),
    },
)
