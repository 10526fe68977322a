"""Every chapter of the rules. Add-ons take their turns, in attacks and events, in this order."""

from functools import cache

from characters.rules.addons.action_sequences import ACTION_SEQUENCES
from characters.rules.addons.check_numbers import CHECK_NUMBERS
from characters.rules.addons.class_skills import CLASS_SKILLS
from characters.rules.addons.convenience import CONVENIENCE
from characters.rules.addons.dismemberment import DISMEMBERMENT
from characters.rules.addons.flip_weapons import FLIP_WEAPONS
from characters.rules.addons.monster_slayer import MONSTER_SLAYER
from characters.rules.addons.orbs import ORBS
from characters.rules.addons.psionics import PSIONICS
from characters.rules.addons.rush import RUSH
from characters.rules.addons.tales import TALES
from characters.rules.addons.witchcraft import WITCHCRAFT
from characters.rules.basics import BASICS
from characters.rules.chapters import Chapter
from characters.rules.modules import AddOn, Ruleset
from characters.rules.rulebook import Rulebook
from characters.rules.rulesets.adept import ADEPT
from characters.rules.rulesets.birg import BIRG
from characters.rules.rulesets.gloghack import GLOGHACK
from characters.rules.rulesets.stew import STEW
from characters.rules.rulesets.talent import TALENT
from characters.rules.rulesets.target20 import TARGET_20
from characters.rules.rulesets.threeish import THREEISH

CHAPTERS: list[Chapter] = [
    BASICS,
    ADEPT,
    STEW,
    THREEISH,
    TALENT,
    BIRG,
    TARGET_20,
    GLOGHACK,
    FLIP_WEAPONS,
    ORBS,
    TALES,
    MONSTER_SLAYER,
    RUSH,
    WITCHCRAFT,
    DISMEMBERMENT,
    ACTION_SEQUENCES,
    PSIONICS,
    CLASS_SKILLS,
    CHECK_NUMBERS,
    CONVENIENCE,
]

RULESETS = {chapter.id: chapter for chapter in CHAPTERS if isinstance(chapter, Ruleset)}
ADDONS = {chapter.id: chapter for chapter in CHAPTERS if isinstance(chapter, AddOn)}
ROLLS = {roll.id: roll for chapter in CHAPTERS for roll in chapter.rolls}


@cache
def rulebook(ruleset_id: str, *addon_ids: str) -> Rulebook:
    """The rules of a campaign, with every add-on that its ruleset or other add-ons need."""
    ruleset = RULESETS[ruleset_id]
    wanted = [*addon_ids, *ruleset.includes]
    for addon_id in wanted:
        wanted += [needed for needed in ADDONS[addon_id].needs if needed not in wanted]
    return Rulebook(ruleset, [addon for addon in ADDONS.values() if addon.id in wanted])
