"""Orbs: twelve powers that anyone can invoke, and the seekers who wake them."""

from characters.rules.addons.orbs import (
    bearing,
    beast,
    blows,
    gift,
    inventions,
    panels,
    powers,
    seekers,
    upkeep,
)
from characters.rules.addons.orbs.orb import MADNESS, POWERS, Orb
from characters.rules.attacks import Stage
from characters.rules.catalogue import Brewable
from characters.rules.chapters import Listing, read_rules
from characters.rules.combat.aiming import elsewhere_if
from characters.rules.conditions import conditions_with
from characters.rules.events import (
    ChangingOwner,
    FightEnding,
    Joined,
    Removing,
    Rested,
    Retiring,
    TimePassed,
)
from characters.rules.modifiers import Target
from characters.rules.modules import Activity, AddOn
from characters.rules.shared.qi import qi

ORBS = AddOn(
    id="orbs",
    name="Orbs",
    summary="Twelve mystic orbs that sleep, answer questions and drive their bearers mad.",
    credit="“reverse dragonball stew”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[qi],
    content={
        "powers": Listing(POWERS, note=lambda orb: f"Domain: {orb.domain}"),
        "inventions": Listing(inventions.ARCANA),
    },
    brewables=[
        Brewable(POWERS, "Orbs", "an orb"),
        Brewable(inventions.ARCANA, "Inventions", "an invention"),
    ],
    keeps=[
        Orb,
        inventions.Invention,
        seekers.TRACK,
        MADNESS,
        powers.LASTING,
        powers.OX_FORM,
        blows.IMPRISONED,
        blows.HELD_OFF,
        beast.BOUND,
    ],
    spends_hp=True,
    moves=[*bearing.MOVES, *powers.MOVES, *seekers.MOVES, *inventions.MOVES],
    panels=[panels.orbs],
    arms=panels.arms,
    hindrances={
        Activity.MELEE: blows.hold_off,
        Activity.BEING_HERE: elsewhere_if(lambda sheet: conditions_with(sheet, blows.IMPRISONED)),
    },
    overviews=[panels.all_orbs],
    stages={Stage.DAMAGE: powers.ox_damage, Stage.REDUCE: powers.crab_shell},
    listeners={
        FightEnding: blows.forget_the_foes,
        Joined: powers.on_joining,
        Rested: upkeep.on_rest,
        TimePassed: upkeep.on_time_passing,
        Removing: upkeep.on_removal,
        ChangingOwner: upkeep.on_letting_go,
        Retiring: upkeep.on_retirement,
    },
    modifiers={Target.MAX_HP: powers.ox_hp},
    tracks={seekers.TRACK: seekers.nth_template},
    gift=gift.OrbGift(),
)
