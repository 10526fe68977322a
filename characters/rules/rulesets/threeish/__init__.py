"""3eish: a light game in the manner of third edition."""

from characters.rules.attacks import Stage
from characters.rules.catalogue import Brewable
from characters.rules.chapters import Listing, read_rules
from characters.rules.events import FightEnding, ReachedZero, Rested, TurnEnded
from characters.rules.items import ARMOUR, Item
from characters.rules.modifiers import Target
from characters.rules.modules import Ruleset
from characters.rules.roles import check
from characters.rules.rows import Skill, Training
from characters.rules.rulesets.threeish import (
    attacking,
    checks,
    content,
    feats,
    numbers,
    panels,
    powers,
    steps,
)
from characters.rules.shared import six_stats


def _gains(training: Training) -> str:
    return training.summary(content.SKILLS.rows)


THREEISH = Ruleset(
    id="3eish",
    name="3eish",
    summary="Third edition, pared down: a d20 and a modifier against a DC, and a feat each level.",
    pitch="For heroes who start as nobodies, and are built one feat at a time with no classes.",
    credit="“stop me if you've heard this before”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[check],
    content={
        "stats": Listing(six_stats.STATS),
        "tasks": Listing(content.TASKS, note=content.asks_for),
        "skills": Listing(content.SKILLS, note=lambda skill: skill.first_stat.upper()),
        "backgrounds": Listing(content.BACKGROUNDS, note=_gains),
        "feats": Listing(content.FEATS, note=_gains),
    },
    stats=six_stats.STATS.rows,
    skills=content.SKILLS,
    brewables=[
        Brewable(content.SKILLS, "Skills", "a skill", needed=checks.NEEDED_SKILLS),
        *content.CAREER.brewables,
    ],
    row_inputs={Skill: checks.SKILL_INPUTS, Item: [content.PROFICIENCY, ARMOUR]},
    steps=[steps.ScoresStep(), content.CAREER.step, steps.KitStep()],
    starting_hp=numbers.starting_hp,
    score=six_stats.score,
    trial=checks.trial,
    to_hit=attacking.to_hit,
    aim=attacking.aim,
    obstacle=numbers.TARGETS_DEFENCE,
    foe_traits=numbers.FOE_TRAITS,
    defences=lambda scene, sheet: {"Defence": numbers.defence(sheet).plus(scene.protection(sheet))},
    gear=content.GEAR,
    keeps=[numbers.RAGING, numbers.WARDED, *(powers.pool_of(knack).slug for knack in powers.USES)],
    moves=[*checks.MOVES, *powers.MOVES, attacking.cleave, *content.CAREER.moves],
    options=[numbers.BY_MAXIMUM, steps.HARDY_START],
    arms=panels.arms,
    manoeuvres=panels.manoeuvres,
    panels=[panels.stats, panels.saves, panels.skills, panels.attacks, panels.feats],
    back_panels=[content.CAREER.backgrounds],
    modifiers={
        Target.DAMAGE: attacking.damage_bonuses,
        Target.DAMAGE_TAKEN: attacking.roll_with_it,
        Target.INITIATIVE: feats.improved_initiative,
    },
    stages={Stage.DAMAGE: attacking.add_damage_dice, Stage.AFTERMATH: attacking.offer_cleave},
    listeners={
        ReachedZero: powers.die_hard,
        Rested: powers.on_rest,
        TurnEnded: attacking.withdraw_cleaves,
        FightEnding: attacking.withdraw_cleaves,
    },
    includes=["action-sequences"],
    suggests=["witchcraft", "tales"],
)
