"""Fantastic journeys, powered by BIRG: three or four dice under an attribute."""

from characters.rules.attacks import Stage
from characters.rules.basics.kit import GEAR
from characters.rules.catalogue import Brewable
from characters.rules.chapters import Listing, read_rules
from characters.rules.events import Removing, Rested, TimePassed
from characters.rules.modifiers import Target
from characters.rules.modules import Ruleset
from characters.rules.rows import Skill
from characters.rules.rulesets.birg import (
    content,
    fighting,
    learning,
    numbers,
    panels,
    readiness,
    rolls,
    steps,
    tasks,
)
from characters.rules.shared.armour import FOES_ARMOUR, TARGETS_ARMOUR
from characters.rules.shared.outfitting import GearStep
from sessions.engine.inputs import Choice, Number, Option

_RANKS = Number(
    "ranks", "Ranks", least=0, most=numbers.MOST_RANKS, hint="1 is the skill. The rest are raises."
)
_FOE_TRAITS: list[Number | Choice] = [
    *(Number(each.id, each.name, least=1, most=30, initial=10) for each in content.ATTRIBUTES.rows),
    Choice("skilled", "Skilled", options=[Option("yes", "yes"), Option("no", "no")], initial="yes"),
    FOES_ARMOUR,
]

BIRG = Ruleset(
    id="birg",
    name="Fantastic journeys",
    summary="BIRG: three attributes, and one die fewer when you have the skill.",
    pitch="For long roads, where you build just who you want and learn more on the way.",
    credit="“fantastic journeys, powered by BIRG”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[rolls.task, rolls.opposed],
    content={
        "attributes": Listing(content.ATTRIBUTES),
        "skills": Listing(content.SKILLS, note=content.describe),
        "abilities": Listing(content.ABILITIES),
        "drawbacks": Listing(content.DRAWBACKS, note=lambda row: f"Gives back {row.count}"),
    },
    stats=content.ATTRIBUTES.rows,
    skills=content.SKILLS,
    brewables=[
        Brewable(
            content.SKILLS,
            "Skills",
            "a skill",
            needed=("melee", "missiles", "brawling"),
            without=["ranks"],
        ),
        Brewable(content.ABILITIES, "Abilities", "an ability"),
        Brewable(content.DRAWBACKS, "Drawbacks", "a drawback"),
    ],
    row_inputs={Skill: [learning.ATTRIBUTE, _RANKS]},
    steps=[
        steps.DrawbacksStep(),
        steps.AttributesStep(),
        steps.AbilitiesStep(),
        steps.SkillsStep(),
        GearStep(),
    ],
    starting_hp=numbers.starting_hp,
    score=numbers.score,
    to_hit=fighting.to_hit,
    obstacle=TARGETS_ARMOUR,
    foe_traits=_FOE_TRAITS,
    defences=lambda scene, sheet: {
        "Armour": numbers.protection(sheet).plus(scene.modifiers(sheet, Target.ARMOUR))
    },
    gear=GEAR,
    keeps=[content.ABILITY, content.DRAWBACK, learning.STUDY, readiness.UNSPENT.slug],
    moves=[*tasks.MOVES, *readiness.MOVES, *learning.MOVES],
    panels=[panels.attributes, panels.skills, panels.budget],
    back_panels=[panels.traits],
    modifiers={Target.DAMAGE: fighting.hit_harder, Target.INITIATIVE: fighting.initiative_bonuses},
    stages={Stage.REDUCE: fighting.take_off_armour},
    listeners={
        Rested: fighting.on_rest,
        Removing: learning.on_removing,
        TimePassed: learning.on_time_passing,
    },
    tiebreak=fighting.quickness,
    suggests=["tales", "action-sequences"],
)
