"""What a BIRG character is made from, and what their abilities and drawbacks do."""

from enum import StrEnum, auto

from characters.rules.catalogue import Catalogue
from characters.rules.modifiers import Modifier
from characters.rules.rows import Skill, Stat, Trait
from characters.rules.sheet import Sheet

_HERE = "characters.rules.rulesets.birg"

ABILITY, DRAWBACK = "ability", "drawback"
EXTRAORDINARY = "extraordinary-"

ATTRIBUTES = Catalogue.load(Stat(), _HERE, "attributes.toml")
SKILLS = Catalogue.load(Skill(), _HERE, "skills.toml")
ABILITIES = Catalogue.load(Trait(group=ABILITY, count=3), _HERE, "abilities.toml")
DRAWBACKS = Catalogue.load(Trait(group=DRAWBACK, count=2), _HERE, "drawbacks.toml")


class Effect(StrEnum):
    """What an ability or a drawback can change, besides a skill."""

    ARMOUR = auto()
    CLOSE_DAMAGE = auto()
    EXPOSURE = auto()
    HP = auto()
    INITIATIVE = auto()
    SLEEP = auto()
    STUDY_SPEED = auto()
    TWO_HANDED = auto()


_EFFECTS: dict[str, dict[str, int]] = {
    "hair-trigger": {Effect.INITIATIVE: 3},
    "hard-to-kill": {Effect.HP: 4},
    "heavy-hand": {Effect.CLOSE_DAMAGE: 1},
    "quick-study": {Effect.STUDY_SPEED: 1},
    "sound-sleeper": {Effect.SLEEP: 3},
    "thick-skin": {Effect.ARMOUR: 1},
    "foreign": {"parley": -4},
    "unlettered": {"lore": -4, "extraordinary-alchemy": -4},
    "lame": {
        "climbing": -4,
        "marching": -4,
        "extraordinary-wall-running": -4,
        Effect.INITIATIVE: -2,
    },
    "one-handed": {"climbing": -4, "locks": -4, Effect.TWO_HANDED: -4},
    "blind": {"missiles": -4, "searching": -4, "wayfinding": -4},
    "unwary": {Effect.INITIATIVE: -2, Effect.EXPOSURE: 2},
}


def effects_on(sheet: Sheet, what: str) -> list[Modifier]:
    """`what` is an `Effect`, or the id of a skill."""
    traits = (*sheet.marked(Trait, ABILITY), *sheet.marked(Trait, DRAWBACK))
    return [
        Modifier(trait.name, amount, trait.key)
        for trait in traits
        if (amount := _EFFECTS.get(trait.slug, {}).get(what))
    ]


def is_extraordinary(skill: Skill) -> bool:
    return skill.slug.startswith(EXTRAORDINARY)


def describe(skill: Skill) -> str:
    return skill.first_stat.upper() + (", extraordinary" if is_extraordinary(skill) else "")
