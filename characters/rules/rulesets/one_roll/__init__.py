"""One roll, one choice: two traits and a flaw in place of stats, and a coin for the rest."""

from characters.rules.basics.kit import GEAR
from characters.rules.chapters import Listing, read_rules
from characters.rules.combat.aiming import hindered_if
from characters.rules.events import FightEnding, Joined, Leaving, Rested, RoundBegan
from characters.rules.items import ARMOUR, Bulk, Item
from characters.rules.modifiers import Target
from characters.rules.modules import Activity, Ruleset
from characters.rules.rulesets.one_roll import (
    attacking,
    fate,
    negotiation,
    numbers,
    openings,
    panels,
    traits,
)
from characters.rules.shared.outfitting import GearStep
from sessions.engine.inputs import Choice, Option

_BULK = Choice("bulk", "Load", options=[Option(bulk, bulk.label) for bulk in Bulk])

ONE_ROLL = Ruleset(
    id="one-roll",
    name="One roll, one choice",
    summary="One d20 gives two traits and a flaw. For most risks, you call a coin.",
    pitch="For one-shots and newcomers: a character takes a minute, and there is little to add up.",
    credit="“one roll, one choice”, iolbs.blogspot.com, written for FMC Basic",
    rules=read_rules(__name__),
    rolls=[fate.coin, negotiation.negotiation],
    content={"traits": Listing(traits.TRAITS), "flaws": Listing(traits.FLAWS)},
    steps=[traits.RollStep(), traits.FlawStep(), GearStep()],
    starting_hp=numbers.starting_hp,
    score=numbers.score,
    to_hit=attacking.to_hit,
    obstacle=attacking.TARGETS_DEFENSE,
    foe_traits=[attacking.FOES_ATTACK, attacking.FOES_DEFENSE],
    defences=lambda scene, sheet: {
        "Attack": numbers.attack_bonus(scene, sheet),
        "Defense": numbers.defense(scene, sheet).plus(scene.protection(sheet)),
    },
    gear=GEAR,
    row_inputs={Item: (ARMOUR, _BULK)},
    hindrances={Activity.HURRYING: hindered_if(numbers.excess, "carrying too much")},
    keeps=[
        traits.TRAITS.blank.group,
        traits.FLAWS.blank.group,
        fate.BAD_IMPRESSION.effect,
        numbers.SURPRISED,
    ],
    moves=[
        *traits.MOVES,
        *fate.MOVES,
        *negotiation.MOVES,
        *openings.MOVES,
        *attacking.LEVELS.moves,
    ],
    panels=[panels.tempting_fate, panels.negotiating, panels.own_traits],
    back_panels=[panels.capacity, panels.levels],
    overviews=[panels.surprise],
    modifiers={Target.DAMAGE: attacking.add_strength},
    listeners={
        Joined: openings.on_joining,
        RoundBegan: openings.stop_asking,
        FightEnding: openings.on_fight_ending,
        Leaving: openings.get_over_it,
        Rested: openings.get_over_it,
    },
    # Nobody rolls, so the toss settles the order. Under an add-on's initiative it settles ties.
    initiative=lambda scene, sheet: (),
    tiebreak=openings.standing,
    manoeuvres=openings.manoeuvres,
    suggests=["tales", "flip-weapons", "spells"],
)
