"""ADEPT: five stats, and skills that are sums of them."""

from characters.rules.modules import Ruleset
from characters.rules.rulesets.adept import content, moves, numbers, panels, steps

ADEPT = Ruleset(
    id="adept",
    name="ADEPT",
    summary="Five stats, twenty skills made from them, and a d20 to roll at or under.",
    credit="“ADEPT: a modest proposal”, iolbs.blogspot.com",
    stats=content.STATS.rows,
    skills=content.SKILLS.rows,
    steps=[steps.StatsStep(), steps.BackgroundsStep(), steps.GearStep()],
    starting_hp=numbers.starting_hp,
    score=numbers.score,
    to_hit=moves.to_hit,
    moves=moves.MOVES,
    options=[moves.TIE_PASSES],
    panels=[panels.stats, panels.skills],
    back_panels=[panels.backgrounds, panels.feats],
    suggests=["orbs", "flip-weapons", "tales"],
)
