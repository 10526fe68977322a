"""Witchcraft: will, words and ways, and what they cost."""

from characters.rules import events
from characters.rules.addons.witchcraft import (
    asking,
    bewitching,
    curses,
    demons,
    means,
    mesmerism,
    nerve,
    panels,
    rolls,
    upkeep,
)
from characters.rules.attacks import Stage
from characters.rules.catalogue import Brewable
from characters.rules.chapters import Listing, read_rules
from characters.rules.combat.aiming import ACTS
from characters.rules.modifiers import Target
from characters.rules.modules import AddOn

WITCHCRAFT = AddOn(
    id="witchcraft",
    name="Witchcraft",
    summary="Magic for the desperate. More dice work more often, and cost more.",
    credit="“witchcraft”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[rolls.witching],
    content={
        "words": Listing(means.WORDS),
        "ways": Listing(means.WAYS),
        "curses": Listing(curses.CURSES),
    },
    brewables=[
        Brewable(means.WORDS, "Words of power", "words"),
        Brewable(means.WAYS, "Ingredients", "an ingredient"),
        Brewable(curses.CURSES, "Curses", "a curse"),
    ],
    keeps=[
        nerve.NERVE.slug,
        means.WITCHING.group,
        means.WORD,
        means.WAY,
        means.FAMILIAR,
        demons.DEMON,
        demons.RIDDEN.effect,
        *curses.EFFECTS,
        *mesmerism.EFFECTS,
    ],
    moves=[*nerve.MOVES, *means.MOVES, *bewitching.MOVES, *mesmerism.MOVES, *demons.MOVES],
    options=[asking.TRIPLES_TWIST],
    panels=[panels.witchcraft],
    overviews=[panels.demons_at_large],
    stages={Stage.AFTERMATH: demons.seize},
    listeners={
        events.Rested: upkeep.on_rest,
        events.Expired: upkeep.on_expiry,
        events.Removing: mesmerism.on_removal,
        events.WentDown: mesmerism.on_going,
        events.Died: mesmerism.on_going,
        events.Retiring: mesmerism.on_going,
        events.Leaving: mesmerism.on_leaving,
        events.FightEnding: mesmerism.on_fight_ending,
        events.TurnBegan: mesmerism.end_what_cannot_last,
        events.TimePassed: mesmerism.end_what_cannot_last,
        events.TurnEnded: curses.cough,
    },
    modifiers={
        Target.DAMAGE: curses.weaken,
        Target.DAMAGE_TAKEN: curses.shatter,
        Target.MAX_HP: curses.waste,
    },
    arms=panels.arms,
    manoeuvres=panels.manoeuvres,
    hindrances=dict.fromkeys(ACTS, mesmerism.hindrance),
    spends_hp=True,
)
