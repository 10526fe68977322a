"""Flip weapons: two weapons in one, which swap when a trigger fires."""

from characters.rules import events
from characters.rules.addons.flip_weapons import (
    afflictions,
    bleeding,
    blows,
    flipping,
    gift,
    kills,
    moves,
    panels,
    ripostes,
    saves,
)
from characters.rules.addons.flip_weapons.weapon import WEAPONS, FlipWeapon
from characters.rules.attacks import Stage
from characters.rules.catalogue import Brewable
from characters.rules.chapters import Listing, read_rules
from characters.rules.modules import AddOn
from characters.rules.scene import Play


def _faces(weapon: FlipWeapon) -> str:
    sides = (weapon.up, weapon.down)
    return "\n\n".join(f"{side.name} ({side.damage.label}). {side.text}" for side in sides)


def _as_a_turn_ends(play: Play, event: events.TurnEnded) -> None:
    ripostes.let_openings_pass(play, play.scene.sheet_of(event.character))
    bleeding.as_a_turn_ends(play, event.character.key)


def _as_the_fight_ends(play: Play, event: events.FightEnding) -> None:
    for sheet in play.scene.sheets.values():
        ripostes.let_openings_pass(play, sheet)
        bleeding.bind_wounds(play, sheet)


FLIP_WEAPONS = AddOn(
    id="flip-weapons",
    name="Flip weapons",
    summary="Weapons with two faces, which turn into each other in the middle of a fight.",
    credit="“Come Out // Fight Me” and “more flip weapons”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[bleeding.bleeding],
    content={"weapons": Listing(WEAPONS, text=_faces)},
    brewables=[Brewable(WEAPONS, "Flip weapons", "a flip weapon")],
    keeps=[
        FlipWeapon,
        *(each.effect for each in (saves.ASLEEP, bleeding.WOUNDS, *afflictions.AFFLICTIONS)),
    ],
    moves=[
        *moves.MOVES,
        *saves.MOVES,
        ripostes.riposte,
        afflictions.reel,
        bleeding.bleed,
        kills.consume,
    ],
    options=[flipping.SLAYERS_ONLY],
    panels=[panels.flip_weapons],
    stages={
        Stage.REROLL: afflictions.throw_again,
        Stage.MISS: ripostes.after_a_miss,
        Stage.REDUCE: afflictions.halve_if_disarmed,
        Stage.APPLY: saves.wake_if_hurt,
        Stage.AFTERMATH: blows.after_a_hit,
    },
    listeners={
        events.TurnEnded: _as_a_turn_ends,
        events.FightEnding: _as_the_fight_ends,
        events.ChangingOwner: flipping.as_it_changes_hands,
    },
    arms=panels.arms,
    manoeuvres=panels.manoeuvres,
    gift=gift.WeaponGift(),
)
