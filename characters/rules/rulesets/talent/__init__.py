"""Talent, time and tools: one 2d6 roll for everything."""

from characters.rules.attacks import Stage
from characters.rules.catalogue import Brewable
from characters.rules.chapters import Listing, read_rules
from characters.rules.events import Died, FightEnding, Leaving, Retiring, TimePassed, WentDown
from characters.rules.items import ARMOUR, Item
from characters.rules.modifiers import Derived, Modifier
from characters.rules.modules import Ruleset
from characters.rules.rulesets.talent import (
    attacking,
    attempting,
    content,
    earning,
    footing,
    holds,
    panels,
    steps,
    weapons,
)
from characters.rules.shared.armour import FOES_ARMOUR, armour_on_the_sheet
from characters.rules.shared.attempts import attempt

TALENT = Ruleset(
    id="talent",
    name="Talent, time and tools",
    summary="Two dice, and a target that rises with each thing that you lack.",
    pitch="For planners and brawlers: no stats, real wrestling, and talents that must be earned.",
    credit="“talent, time and tools”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[attempt],
    content={
        "traits": Listing(content.TRAITS),
        "talents": Listing(content.TALENTS),
        "weaponry": Listing(content.OWN_GEAR),
    },
    brewables=[
        Brewable(content.TRAITS, "Traits", "a trait"),
        Brewable(content.TALENTS, "Talents", "a talent"),
    ],
    steps=[steps.TraitsStep(), steps.TalentsStep(), steps.KitStep(content.GEAR)],
    starting_hp=lambda sheet: Derived((Modifier("base", 6),)),
    score=lambda sheet, role: 10,
    to_hit=attacking.to_hit,
    aim=attacking.aim,
    stages={
        Stage.HIT: attacking.on_hit,
        Stage.DAMAGE: attacking.on_damage,
        Stage.REDUCE: attacking.on_reduce,
        Stage.AFTERMATH: attacking.on_aftermath,
    },
    listeners={
        TimePassed: earning.on_time_passed,
        FightEnding: footing.on_fight_ending,
        **dict.fromkeys((WentDown, Died, Retiring, Leaving), footing.on_dropping_out),
    },
    arms=holds.closing_in,
    manoeuvres=holds.manoeuvres,
    foe_traits=[weapons.FOES_WEAPON, weapons.FOES_TALENT, FOES_ARMOUR],
    defences=armour_on_the_sheet,
    gear=content.GEAR,
    row_inputs={Item: [weapons.ITEMS_KIND, ARMOUR]},
    keeps=[
        content.TRAIT,
        content.TALENT,
        *earning.Way,
        *(each.effect for each in (*footing.STATES, weapons.DISARMED)),
    ],
    moves=[*attempting.MOVES, *earning.MOVES, *holds.MOVES],
    options=[steps.STARTING_TALENTS],
    panels=[panels.attempts, panels.weaponry],
    back_panels=[panels.progress],
    includes=["rituals"],
    suggests=["tales", "dismemberment"],
)
