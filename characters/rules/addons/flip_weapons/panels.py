"""Flip weapons on the sheet, as cards with two faces."""

from characters.rules.addons.flip_weapons import moves
from characters.rules.addons.flip_weapons.weapon import FlipWeapon, Side
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.panels import Card, Face, Offer, Panel
from sessions.engine.wording import counted


def flip_weapons(scene: Scene, sheet: Sheet) -> Panel:
    return Panel(
        id="flip-weapons",
        title="Flip weapons",
        cards=[_card(weapon) for weapon in sheet.all(FlipWeapon)],
        offers=[Offer(moves.grant, sheet.character, asks=True)],
    )


def _card(weapon: FlipWeapon) -> Card:
    asking = (moves.attack, moves.snare, moves.riposte, moves.lullaby)
    return Card(
        record=weapon,
        title=weapon.name,
        tag=counted(weapon.wounds, "bleeding wound") if weapon.wounds else "",
        origin=weapon.origin,
        faces=[
            _face(weapon.side("front"), is_up=not weapon.flipped),
            _face(weapon.side("back"), is_up=weapon.flipped),
        ],
        offers=[
            *(Offer(move, weapon, asks=True) for move in asking),
            Offer(moves.bleed, weapon),
            Offer(moves.dread, weapon),
            Offer(moves.story, weapon, weapon.up.cue),
            Offer(moves.by_hand, weapon),
        ],
    )


def _face(side: Side, *, is_up: bool) -> Face:
    return Face(side.name, f"{side.damage.label}. Trigger: {side.flips_on}.", side.text, is_up)
