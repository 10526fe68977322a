"""Flip weapons: two weapons in one, which swap when a trigger fires."""

from collections.abc import Iterator
from dataclasses import replace

from characters.rules import events
from characters.rules.addons.flip_weapons import afflictions, attacks, weapon
from characters.rules.addons.flip_weapons.weapon import WEAPONS, FlipWeapon
from characters.rules.attacks import Stage, Weapon
from characters.rules.basics.attack_offers import weapon_offer
from characters.rules.catalogue import Brewable
from characters.rules.chapters import Listing, read_rules
from characters.rules.conditions import end_effect
from characters.rules.modules import AddOn
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from sessions.engine.moves import moves_in
from sessions.engine.panels import Card, Face, Offer, Panel
from sessions.engine.text import counted


def panel(scene: Scene, sheet: Sheet) -> Panel:
    waking = _wake_offers(scene, sheet)
    return Panel(
        id="flip-weapons",
        title="Flip weapons",
        empty="Someone has been lulled to sleep." if waking else "",
        cards=[_card(sheet, row) for row in sheet.all(FlipWeapon)],
        offers=[*waking, Offer(weapon.grant, sheet.character, asks=True)],
    )


def attack_offers(scene: Scene, sheet: Sheet) -> Iterator[Offer]:
    for row in sheet.all(FlipWeapon):
        face = row.up.name
        if (wielded := Weapon(face, row.up.damage)).deals_damage:
            swing = weapon_offer(scene, attacks.weapon_attack, row, wielded)
            yield replace(swing, aside=f"// {row.down.name}")
        for snare in afflictions.SNARES:
            label = f"{snare.title()} with {face}"
            yield Offer(attacks.snare_attack, row, label, choices={"how": snare})
        yield Offer(afflictions.lullaby, row, f"Play {face}", asks=True)
        yield Offer(afflictions.dread, row, f"Meets the eyes of {face}")


def manoeuvres(scene: Scene, sheet: Sheet) -> Iterator[Offer]:
    for row in sheet.all(FlipWeapon):
        for foe in attacks.openings(scene, row):
            label, choices = attacks.riposte_answer(foe)
            yield Offer(attacks.riposte, row, label, choices=choices)
        yield Offer(weapon.story, row, row.up.cue)
    yield from _wake_offers(scene, sheet)


def _wake_offers(scene: Scene, sheet: Sheet) -> list[Offer]:
    return [
        Offer(afflictions.wake, sheet.character, f"Wake {each.name}", choices={"sleeper": each.key})
        for each in afflictions.sleepers(scene)
    ]


def _card(sheet: Sheet, row: FlipWeapon) -> Card:
    asking = (attacks.snare_attack, attacks.riposte, afflictions.lullaby)
    is_named_for_faces = row.name == f"{row.front_name} // {row.back_name}"
    return Card(
        record=row,
        title=row.name,
        note="" if is_named_for_faces else row.name,
        tag=counted(row.wounds, "bleeding wound") if row.wounds else "",
        origin=row.origin,
        faces=[_face(row.side(each), is_up=each == row.showing) for each in ("front", "back")],
        offers=[
            Offer(attacks.weapon_attack, row, asks=True, is_main=True),
            *(Offer(move, row, asks=True) for move in asking),
            Offer(afflictions.bleed, row),
            Offer(afflictions.dread, row, asks=sheet.is_fighting),
            Offer(weapon.story, row, row.up.cue),
            Offer(weapon.by_hand, row),
        ],
    )


def _face(side: weapon.WeaponSide, *, is_up: bool) -> Face:
    return Face(side.name, side.damage.label, side.text, is_up, turns_on=side.flips_on)


def _listing_text(row: FlipWeapon) -> str:
    sides = (row.up, row.down)
    return "\n\n".join(f"{side.name} ({side.damage.label}). {side.text}" for side in sides)


def _on_turn_ended(play: Play, event: events.TurnEnded) -> None:
    attacks.withdraw_ripostes(play, play.scene.sheet_of(event.character))
    afflictions.roll_wounds(play, event.character.key)


def _on_fight_ending(play: Play, event: events.FightEnding) -> None:
    for sheet in play.scene.sheets.values():
        attacks.withdraw_ripostes(play, sheet)
        if not sheet.is_foe:
            end_effect(play, sheet.key, afflictions.WOUNDS.effect)


FLIP_WEAPONS = AddOn(
    id="flip-weapons",
    name="Flip weapons",
    summary="Weapons with two faces, which turn into each other in the middle of a fight.",
    credit="“Come Out // Fight Me” and “more flip weapons”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[afflictions.bleeding_roll],
    content={"weapons": Listing(WEAPONS, text=_listing_text)},
    brewables=[Brewable(WEAPONS, "Flip weapons", "a flip weapon")],
    keeps=[FlipWeapon, *(each.effect for each in afflictions.AFFLICTIONS)],
    moves=moves_in(weapon, afflictions, attacks),
    options=[weapon.SLAYERS_ONLY],
    panels=[panel],
    stages={
        Stage.REROLL: afflictions.throw_again,
        Stage.MISS: attacks.after_a_miss,
        Stage.REDUCE: afflictions.halve_if_disarmed,
        Stage.APPLY: afflictions.wake_if_hurt,
        Stage.AFTERMATH: attacks.after_a_hit,
    },
    listeners={
        events.TurnEnded: _on_turn_ended,
        events.FightEnding: _on_fight_ending,
        events.ChangingOwner: weapon.on_changing_owner,
    },
    attacks=attack_offers,
    manoeuvres=manoeuvres,
    gift=weapon.WeaponGift(),
)
