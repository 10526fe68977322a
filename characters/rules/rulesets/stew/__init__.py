"""Reverse dragonball stew: a d20 between the obstacle and your total."""

from characters.rules.attacks import Stage
from characters.rules.catalogue import Brewable
from characters.rules.chapters import Listing, read_rules
from characters.rules.combat.aiming import elsewhere_if, hindered_if
from characters.rules.events import (
    Died,
    FightEnding,
    ReachedZero,
    Removing,
    Rested,
    Retiring,
    TurnBegan,
    WentDown,
)
from characters.rules.items import Item
from characters.rules.modifiers import Target
from characters.rules.modules import Activity, Ruleset
from characters.rules.rulesets.stew import (
    approach,
    attacking,
    blows,
    bodies,
    checks,
    content,
    fighters,
    golden_core,
    improvement,
    money,
    numbers,
    offers,
    panels,
    rolls,
    steps,
    upkeep,
)
from characters.rules.rulesets.stew.techniques import bids, gambits, shadows, stances, volleys
from sessions.engine.inputs import Choice

_BASICS = (checks, attacking, blows, fighters, golden_core, improvement, money)
_TECHNIQUES = (volleys, gambits, stances, shadows, bids)

STEW = Ruleset(
    id="stew",
    name="Reverse dragonball stew",
    summary="Martial artists who roll under their skill and over the obstacle.",
    pitch="For tournaments, shouted techniques and the hunt for seven orbs.",
    credit="“reverse dragonball stew”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[rolls.attempt, rolls.opposed, rolls.improve],
    content={
        "stats": Listing(content.STATS),
        "defenses": Listing(content.DEFENSES),
        "skills": Listing(content.SKILLS, note=lambda skill: content.NAMES[skill.first_stat]),
        "techniques": Listing(content.TECHNIQUES),
        "prices": Listing(content.WARES, note=lambda ware: money.zorkmids(ware.price)),
        "load": Listing(content.FINDS, note=lambda item: item.bulk.label),
    },
    stats=content.STATS.rows,
    skills=content.SKILLS,
    brewables=[
        Brewable(
            content.SKILLS,
            "Skills",
            "a skill",
            needed=("striking", "fencing", "shooting", "hypnosis", "intimidation"),
            without=("first_stat", "second_stat", "ranks"),
            besides=[Choice("first_stat", "Usual stat", options=approach.STAT_OPTIONS)],
        ),
        Brewable(content.WARES, "Shop items", "a shop item"),
    ],
    steps=[steps.StatsStep(), steps.SkillsStep(), steps.BuildStep(), steps.ShoppingStep()],
    starting_hp=numbers.starting_hp,
    modifiers={Target.MAX_HP: stances.passing_hp},
    score=numbers.score,
    trial=checks.trial,
    to_hit=blows.to_hit,
    to_hit_takes_roles=True,
    obstacle=blows.DEFENSE,
    foe_traits=blows.FOE_TRAITS,
    defences=numbers.defenses,
    hindrances={
        Activity.BEING_HERE: elsewhere_if(bodies.is_fused),
        Activity.HURRYING: hindered_if(numbers.excess, "carrying too much"),
    },
    gear=content.GEAR,
    row_inputs={Item: money.ITEM_INPUTS},
    keeps=[
        *(each.slug for each in content.TECHNIQUES.rows),
        bodies.SHADOW,
        bodies.FUSED,
        fighters.TRACK,
        fighters.BRACED,
        golden_core.QI.slug,
        volleys.PARALYZED,
    ],
    moves=[move for group in (*_BASICS, *_TECHNIQUES) for move in group.MOVES],
    arms=offers.arms,
    manoeuvres=offers.manoeuvres,
    panels=[panels.stats, panels.skills, panels.fighter, panels.techniques],
    back_panels=[panels.load, panels.defenses],
    overviews=[panels.adventure],
    stages={
        Stage.HIT: blows.after_the_roll,
        Stage.MISS: volleys.offer_owl_eyes,
        Stage.REDUCE: blows.soften,
        Stage.APPLY: volleys.end_paralysis,
    },
    listeners={
        ReachedZero: upkeep.gives_way,
        Rested: upkeep.on_rest,
        TurnBegan: upkeep.on_turn,
        Removing: upkeep.on_removal,
        WentDown: upkeep.on_felling,
        FightEnding: volleys.drop_owl_eyes,
        Died: upkeep.on_leaving,
        Retiring: upkeep.on_leaving,
    },
    includes=["orbs"],
    suggests=["tournament"],
    gives_gift=False,
)
