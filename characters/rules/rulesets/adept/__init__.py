"""ADEPT: five stats, and skills that are sums of them."""

from characters.rules.basics.attack_offers import attacks_panel
from characters.rules.basics.gear import GEAR
from characters.rules.catalogue import Brewable
from characters.rules.chapters import Listing, read_rules
from characters.rules.modules import Ruleset
from characters.rules.rows import Skill
from characters.rules.rulesets.adept import moves, numbers, panels
from characters.rules.shared.armour import FOES_ARMOUR, TARGETS_ARMOUR, armour_defences
from characters.rules.shared.careers import BACKGROUNDS, Career
from characters.rules.shared.steps import GearStep
from sessions.engine.inputs import Number
from sessions.engine.moves import moves_in


def _formula(skill: Skill) -> str:
    parts = [skill.first_stat.title(), skill.second_stat.title(), skill.ranks]
    return " + ".join(str(part) for part in parts if part)


_CAREER = Career("adept", numbers.SKILLS, BACKGROUNDS, numbers.FEATS)

ADEPT = Ruleset(
    id="adept",
    name="ADEPT",
    summary="Five stats, twenty skills made from them, and a d20 to roll at or under.",
    pitch="For folk-tale fantasy, where a drover or a mummer has the right skill. Start here.",
    icon="wheat",
    credit="“ADEPT: a modest proposal”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[numbers.save, numbers.skill_roll],
    content={
        "stats": Listing(numbers.STATS),
        "skills": Listing(numbers.SKILLS, note=_formula),
        **_CAREER.content,
    },
    stats=numbers.STATS.rows,
    skills=numbers.SKILLS,
    brewables=[
        Brewable(numbers.SKILLS, "Skills", "a skill", needed=("archery", "fighting")),
        *_CAREER.brewables,
    ],
    steps=[numbers.AdeptStatsStep(), _CAREER.step, GearStep()],
    starting_hp=numbers.starting_hp,
    score=numbers.score,
    to_hit=moves.to_hit,
    attacks_with=moves.attacks_with,
    obstacle=TARGETS_ARMOUR,
    foe_traits=[Number("skill", "Skill", least=1, most=18, initial=10), FOES_ARMOUR],
    defences=armour_defences,
    gear=GEAR,
    moves=[*moves_in(moves), moves.add_skill, *_CAREER.moves],
    options=[moves.TIE_PASSES],
    panels=[panels.stats, attacks_panel, panels.skills, _CAREER.feats, _CAREER.backgrounds],
    suggests=["orbs", "flip-weapons", "tales"],
)
