"""If our lives be short: three saves, which are also how attacks land."""

from characters.rules.attacks import Stage
from characters.rules.basics.kit import GEAR
from characters.rules.catalogue import Brewable
from characters.rules.chapters import Listing, read_rules
from characters.rules.events import FightEnding, Joined
from characters.rules.items import Damage
from characters.rules.modifiers import Derived, Modifier
from characters.rules.modules import Ruleset
from characters.rules.rulesets.gloghack import (
    blows,
    content,
    initiative,
    panels,
    ranks,
    rolls,
    saves,
    steps,
    strangers,
)
from characters.rules.shared.armour import armour_on_the_sheet
from characters.rules.shared.outfitting import GearStep

GLOGHACK = Ruleset(
    id="gloghack",
    name="If our lives be short",
    summary="The gloghack: run, hide or trick, and hope that no regret catches up.",
    pitch="For a quick, deadly night in a dungeon, with characters made in a minute.",
    credit="“if our lives be short - the gloghack”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[rolls.save, rolls.reaction],
    content={"gloghack-save": Listing(content.SAVES), "regrets": Listing(content.REGRETS)},
    stats=content.SAVES.rows,
    brewables=[Brewable(content.REGRETS, "Regrets", "a regret")],
    steps=[steps.SavesStep(), steps.RegretStep(), GearStep()],
    starting_hp=lambda sheet: Derived((Modifier("health", content.HEALTH),)),
    score=lambda sheet, role: 10,
    to_hit=blows.to_hit,
    aim=blows.aim,
    obstacle=blows.TARGETS_SAVE,
    foe_traits=blows.FOE_TRAITS,
    defences=armour_on_the_sheet,
    gear=GEAR,
    weapon_kinds={
        Damage.AWKWARD: "A small weapon",
        Damage.ORDINARY: "A weapon",
        Damage.DANGEROUS: "A heavy weapon: +1 damage",
    },
    keeps=[content.REGRET, initiative.POOL.slug, ranks.EXPERIENCE.slug],
    moves=[*saves.MOVES, *ranks.MOVES, *strangers.MOVES],
    panels=[panels.three_saves, panels.regrets, panels.attacks],
    back_panels=[panels.rank],
    overviews=[panels.reactions, panels.everyones_experience],
    manoeuvres=panels.manoeuvres,
    initiative=initiative.order,
    stages={Stage.DAMAGE: blows.total_the_damage, Stage.ABSORB: initiative.absorb},
    listeners={Joined: initiative.on_joining, FightEnding: initiative.on_fight_ending},
    suggests=["tales", "dismemberment"],
)
