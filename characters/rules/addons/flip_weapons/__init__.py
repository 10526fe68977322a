"""Flip weapons: two weapons in one, which swap when a trigger fires."""

from characters.rules.addons.flip_weapons import gift, moves, panels
from characters.rules.attacks import Stage
from characters.rules.modules import AddOn

FLIP_WEAPONS = AddOn(
    id="flip-weapons",
    name="Flip weapons",
    summary="Weapons with two faces, which turn into each other in the middle of a fight.",
    credit="“Come Out // Fight Me” and “more flip weapons”, iolbs.blogspot.com",
    moves=moves.MOVES,
    panels=[panels.flip_weapons],
    stages={Stage.AFTERMATH: moves.after_a_hit},
    gift=gift.WeaponGift(),
)
