"""Flip weapons: two weapons in one, which swap when a trigger fires."""

from characters.rules.addons.flip_weapons import gift, moves, panels
from characters.rules.addons.flip_weapons.weapon import WEAPONS, FlipWeapon
from characters.rules.attacks import Stage
from characters.rules.chapters import Listing, read_rules
from characters.rules.modules import AddOn


def _faces(weapon: FlipWeapon) -> str:
    sides = (weapon.up, weapon.down)
    return "\n\n".join(f"{side.name} ({side.damage.label}). {side.text}" for side in sides)


FLIP_WEAPONS = AddOn(
    id="flip-weapons",
    name="Flip weapons",
    summary="Weapons with two faces, which turn into each other in the middle of a fight.",
    credit="“Come Out // Fight Me” and “more flip weapons”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[moves.bleeding],
    content={"weapons": Listing(WEAPONS, text=_faces)},
    moves=moves.MOVES,
    panels=[panels.flip_weapons],
    stages={Stage.AFTERMATH: moves.after_a_hit},
    gift=gift.WeaponGift(),
)
