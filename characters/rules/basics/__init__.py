"""What every campaign shares, whatever its ruleset."""

from characters.rules.chapters import Listing, read_rules
from characters.rules.modules import Module
from characters.rules.moves.kit import CONDITIONS, GEAR
from characters.rules.roles import role_test
from characters.rules.rows import Damage, Item
from sessions.engine.rolls import chance


def _traits(item: Item) -> str:
    traits = [
        item.damage is not Damage.NONE and item.damage.label,
        item.ranged and "shot or thrown",
        item.armour and f"Armour {item.armour}",
    ]
    return " · ".join(str(trait) for trait in traits if trait)


BASICS = Module(
    id="basics",
    name="Basics",
    summary="Chances, the six roles, damage, HP, rest and gear.",
    credit="the gmtools project, except where a rule names a post",
    rules=read_rules(__name__),
    rolls=[chance, role_test],
    content={"gear": Listing(GEAR, note=_traits), "conditions": Listing(CONDITIONS)},
)
