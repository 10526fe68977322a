"""The list of every module. Add-ons take their turns in attacks and events in this order."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache, partial

from characters.rules.addons.action_sequences import ACTION_SEQUENCES
from characters.rules.addons.check_numbers import CHECK_NUMBERS
from characters.rules.addons.class_skills import CLASS_SKILLS
from characters.rules.addons.dismemberment import DISMEMBERMENT
from characters.rules.addons.flip_weapons import FLIP_WEAPONS
from characters.rules.addons.monster_slayer import MONSTER_SLAYER
from characters.rules.addons.orbs import ORBS
from characters.rules.addons.psionics import PSIONICS
from characters.rules.addons.rituals import RITUALS
from characters.rules.addons.rush import RUSH
from characters.rules.addons.spells import SPELLS
from characters.rules.addons.tales import TALES
from characters.rules.addons.witchcraft import WITCHCRAFT
from characters.rules.basics import BASICS
from characters.rules.basics.follow_ups import settle
from characters.rules.creation.drafts import moves_of
from characters.rules.homebrew import HOMEBREW, homebrew_for
from characters.rules.modules import AddOn, Module, Ruleset
from characters.rules.rulebook import Rulebook
from characters.rules.rulesets.adept import ADEPT
from characters.rules.rulesets.birg import BIRG
from characters.rules.rulesets.echo import ECHO
from characters.rules.rulesets.gloghack import GLOGHACK
from characters.rules.rulesets.oldschool import OLDSCHOOL
from characters.rules.rulesets.one_roll import ONE_ROLL
from characters.rules.rulesets.stew import STEW
from characters.rules.rulesets.talent import TALENT
from characters.rules.rulesets.target20 import TARGET_20
from characters.rules.rulesets.threeish import THREEISH
from sessions.engine.log.folds import Fold
from sessions.engine.rolls import Roll

CHAPTERS: list[Module] = [
    BASICS,
    HOMEBREW,
    ADEPT,
    STEW,
    THREEISH,
    TALENT,
    BIRG,
    ECHO,
    TARGET_20,
    ONE_ROLL,
    GLOGHACK,
    OLDSCHOOL,
    FLIP_WEAPONS,
    ORBS,
    TALES,
    MONSTER_SLAYER,
    RUSH,
    WITCHCRAFT,
    RITUALS,
    DISMEMBERMENT,
    ACTION_SEQUENCES,
    PSIONICS,
    SPELLS,
    CLASS_SKILLS,
    CHECK_NUMBERS,
]

RULESETS: dict[str, Ruleset] = {}
ADDONS: dict[str, AddOn] = {}
ROLLS: dict[str, Roll[...]] = {}
FOLDS: dict[str, Fold] = {}
_ALWAYS_ON: list[Module] = []


def register(*chapters: Module) -> None:
    """Add modules from outside this package, such as those that belong to no character."""
    CHAPTERS.extend(chapters)
    _index(chapters)
    rulebook.cache_clear()


def _index(chapters: Iterable[Module]) -> None:
    for chapter in chapters:
        ROLLS.update({roll.id: roll for roll in chapter.rolls})
        FOLDS.update(chapter.folds)
        if isinstance(chapter, Ruleset):
            RULESETS[chapter.id] = chapter
        elif isinstance(chapter, AddOn):
            ADDONS[chapter.id] = chapter
        elif chapter.id not in (BASICS.id, HOMEBREW.id):
            _ALWAYS_ON.append(chapter)


_index(CHAPTERS)


@lru_cache(maxsize=256)
def rulebook(ruleset_id: str, *addon_ids: str) -> Rulebook:
    """Return a campaign's rules, with every add-on that its ruleset or other add-ons need."""
    ruleset = RULESETS[ruleset_id]
    wanted = [*addon_ids, *ruleset.includes]
    for addon_id in wanted:
        wanted += [needed for needed in ADDONS[addon_id].needs if needed not in wanted]
    all_addons = list(ADDONS.values())
    addons = [addon for addon in all_addons if addon.id in wanted]
    always_on = [*_ALWAYS_ON, homebrew_for(ruleset, addons)]
    rules = Rulebook(
        BASICS, ruleset, addons, all_addons, always_on, partial(rulebook, ruleset_id), settle
    )
    creation = [move for step in rules.steps for move in moves_of(step)]
    return replace(rules, ruleset=replace(ruleset, moves=[*creation, *ruleset.moves]))
