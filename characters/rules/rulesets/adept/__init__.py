"""ADEPT: five stats, and skills that are sums of them."""

from characters.rules.chapters import Listing, read_rules
from characters.rules.modules import Ruleset
from characters.rules.moves.kit import GEAR
from characters.rules.panels import armour
from characters.rules.rows import ARMOUR, Skill, Training
from characters.rules.rulesets.adept import content, moves, numbers, panels, steps
from sessions.engine.inputs import Number


def _sum(skill: Skill) -> str:
    parts = [skill.first_stat.title(), skill.second_stat.title(), skill.ranks]
    return " + ".join(str(part) for part in parts if part)


def _gains(training: Training) -> str:
    return training.summary(content.SKILLS.rows)


ADEPT = Ruleset(
    id="adept",
    name="ADEPT",
    summary="Five stats, twenty skills made from them, and a d20 to roll at or under.",
    credit="“ADEPT: a modest proposal”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[numbers.save, numbers.skill_roll],
    content={
        "stats": Listing(content.STATS),
        "skills": Listing(content.SKILLS, note=_sum),
        "backgrounds": Listing(content.BACKGROUNDS, note=_gains),
        "feats": Listing(content.FEATS, note=_gains),
    },
    stats=content.STATS.rows,
    skills=content.SKILLS.rows,
    steps=[steps.StatsStep(), steps.BackgroundsStep(), steps.GearStep()],
    starting_hp=numbers.starting_hp,
    score=numbers.score,
    to_hit=moves.to_hit,
    obstacle=Number("armour", "Target's armour", least=0, most=3, initial=0, required=False),
    foe_traits=[
        Number("skill", "Skill", least=1, most=18, initial=10),
        Number("armour", "Armour", least=0, most=3, initial=0),
    ],
    defences=lambda sheet: {"Armour": armour(sheet)},
    gear=GEAR,
    item_inputs=[ARMOUR],
    moves=moves.MOVES,
    options=[moves.TIE_PASSES],
    panels=[panels.stats, panels.skills],
    back_panels=[panels.backgrounds, panels.feats],
    suggests=["orbs", "flip-weapons", "tales"],
)
