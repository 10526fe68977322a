"""What a 3eish character is made from."""

from dataclasses import replace as with_changes

from msgspec.structs import replace

from characters.rules.basics import kit
from characters.rules.catalogue import Catalogue
from characters.rules.items import Item
from characters.rules.rows import Background, Feat, Skill, Trait
from characters.rules.shared import careers
from sessions.engine.inputs import Choice, Option

_HERE = "characters.rules.rulesets.threeish"

SKILLS = Catalogue.load(Skill(), _HERE, "skills.toml")
FEATS = Catalogue.load(Feat(), _HERE, "feats.toml")
TASKS = Catalogue.load(Trait(), _HERE, "tasks.toml")

SAVES = ("fortitude", "reflex", "will")
MARTIAL = "martial"
PROFICIENCY = Choice(
    "effect",
    "As a weapon",
    options=[Option("", "Simple"), Option(MARTIAL, "Martial")],
    required=False,
)

# The shared backgrounds name a finer list of skills than this game has.
_NEAREST_SKILL = {
    "archery": "reflex",
    "astral-magic": "will",
    "charismatic-magic": "witching",
    "climbing": "athletics",
    "earthly-magic": "healing",
    "fighting": "fortitude",
    "folklore": "lore",
    "foraging": "survival",
    "haggling": "persuasion",
    "languages": "lore",
    "legerdemain": "thievery",
    "oratory": "persuasion",
    "performance": "bluff",
    "seafaring": "acrobatics",
    "searching": "notice",
    "swimming": "athletics",
    "tinkering": "craft",
}


def _with_our_skills(background: Background) -> Background:
    first, second = (_NEAREST_SKILL.get(skill, skill) for skill in background.skills)
    return replace(background, first_skill=first, second_skill=second)


def _classed(item: Item) -> Item:
    is_martial = item.name in ("Sword", "Poleaxe", "Bow")
    return replace(item, effect=MARTIAL, text=f"Martial. {item.text}") if is_martial else item


def asks_for(task: Trait) -> str:
    return f"{task.group.title()}, DC {task.count}"


BACKGROUNDS = with_changes(
    careers.BACKGROUNDS, rows=[_with_our_skills(row) for row in careers.BACKGROUNDS.rows]
)
GEAR = with_changes(kit.GEAR, rows=[_classed(item) for item in kit.GEAR.rows])
CAREER = careers.Career("3eish", BACKGROUNDS, FEATS)
