"""Flip weapons on the sheet, as cards with two faces, and their buttons in a fight."""

from collections.abc import Iterator

from characters.rules.addons.flip_weapons import bleeding, moves, ripostes, saves
from characters.rules.addons.flip_weapons.afflictions import SNARES
from characters.rules.addons.flip_weapons.weapon import FlipWeapon, Side
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.panels import Card, Face, Offer, Panel
from sessions.engine.text.wording import counted


def flip_weapons(scene: Scene, sheet: Sheet) -> Panel:
    return Panel(
        id="flip-weapons",
        title="Flip weapons",
        cards=[_card(sheet, weapon) for weapon in sheet.all(FlipWeapon)],
        offers=[*_wakings(scene, sheet), Offer(moves.grant, sheet.character, asks=True)],
    )


def arms(scene: Scene, sheet: Sheet) -> Iterator[Offer]:
    for weapon in sheet.all(FlipWeapon):
        face = weapon.up.name
        yield Offer(moves.attack, weapon, face)
        for snare in SNARES:
            yield Offer(moves.snare, weapon, f"{snare.title()} with {face}", choices={"how": snare})
        yield Offer(saves.lullaby, weapon, f"Play {face}", asks=True)
        yield Offer(saves.dread, weapon, f"Meets the eyes of {face}")


def manoeuvres(scene: Scene, sheet: Sheet) -> Iterator[Offer]:
    for weapon in sheet.all(FlipWeapon):
        for foe in ripostes.openings(scene, weapon):
            label, choices = ripostes.against(foe)
            yield Offer(ripostes.riposte, weapon, label, choices=choices)
        yield Offer(moves.story, weapon, weapon.up.cue)
    yield from _wakings(scene, sheet)


def _wakings(scene: Scene, sheet: Sheet) -> list[Offer]:
    return [
        Offer(saves.wake, sheet.character, f"Wake {each.name}", choices={"sleeper": each.key})
        for each in saves.sleepers(scene)
    ]


def _card(sheet: Sheet, weapon: FlipWeapon) -> Card:
    asking = (moves.attack, moves.snare, ripostes.riposte, saves.lullaby)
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
            Offer(bleeding.bleed, weapon),
            Offer(saves.dread, weapon, asks=sheet.is_fighting),
            Offer(moves.story, weapon, weapon.up.cue),
            Offer(moves.by_hand, weapon),
        ],
    )


def _face(side: Side, *, is_up: bool) -> Face:
    return Face(side.name, f"{side.damage.label}. Trigger: {side.flips_on}.", side.text, is_up)
