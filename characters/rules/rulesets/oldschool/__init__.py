"""Old school: six scores, four classes, hit dice and armour class."""

from characters.rules.basics.attack_offers import attacks_panel
from characters.rules.chapters import Listing, read_rules
from characters.rules.creation.classes import ClassStep, choose_class
from characters.rules.items import DICE, Item
from characters.rules.modules import Ruleset
from characters.rules.rulesets.oldschool import moves, numbers, panels
from characters.rules.shared import six_stats
from characters.rules.shared.luck import LuckStep, roll_luck
from sessions.engine.moves import moves_in

OLDSCHOOL = Ruleset(
    id="oldschool",
    name="Old school",
    summary="Six 3d6 scores, four classes, and a d20 to roll high against a DC or armour class.",
    pitch="For dungeons, ten-foot poles and short lives. Claytonian's add-ons are at home here.",
    icon="castle",
    credit="the gmtools project, as the game that Claytonian's posts assume",
    rules=read_rules(__name__),
    content={
        "stats": Listing(six_stats.STATS),
        "starting-out": Listing(numbers.GEAR, note=lambda item: item.traits()),
    },
    stats=six_stats.STATS.rows,
    steps=[six_stats.ScoresStep(), LuckStep(moves.USES_LUCK), ClassStep(), numbers.ClassGearStep()],
    starting_hp=numbers.starting_hp,
    score=six_stats.score,
    trial=moves.trial,
    to_hit=moves.to_hit,
    obstacle=numbers.TARGETS_AC,
    foe_traits=numbers.FOE_TRAITS,
    defences=lambda scene, sheet: {"AC": numbers.armour_class(sheet).plus(scene.protection(sheet))},
    gear=numbers.GEAR,
    row_inputs={Item: [DICE, numbers.ARMOUR]},
    moves=[*moves_in(moves), *moves.LEVELS.moves, choose_class, roll_luck],
    options=[moves.USES_LUCK],
    manoeuvres=panels.casting,
    panels=[
        panels.stats,
        attacks_panel,
        panels.saves,
        panels.luck,
        panels.character_class,
        panels.levels,
    ],
    suggests=["dismemberment", "psionics", "spells", "class-skills", "convenience", "secret-doors"],
    house_rules={"rush-by-class": True},
)
