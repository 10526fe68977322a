"""The numbers that this game derives from a sheet."""

from characters.rules.conditions import conditions_with
from characters.rules.items import Bulk, Item
from characters.rules.modifiers import Derived, Modifier, Target
from characters.rules.roles import Role
from characters.rules.rows import Profile, Skill, Stat, Template, bonuses
from characters.rules.rulesets.stew.content import NAMES
from characters.rules.rulesets.stew.rolls import MOST_RANKS
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet

FORT, REF, WILL = "fort", "ref", "will"
PAIRS = {
    FORT: ("strength", "constitution"),
    REF: ("dexterity", "wits"),
    WILL: ("intellect", "charm"),
}
PAIRED_WITH = {stat_id: defense_id for defense_id, pair in PAIRS.items() for stat_id in pair}
PHYSICAL = (FORT, REF)

STAT_FOR = {
    Role.STRENGTH: "strength",
    Role.TOUGHNESS: "constitution",
    Role.AGILITY: "dexterity",
    Role.AWARENESS: "wits",
    Role.INTELLECT: "intellect",
    Role.CHARM: "charm",
}

# The effects of the items and conditions that change a number.
HELMET, ARMOR, GUN = "helmet", "armor", "gun"
OX_FORM, DOUBLE_STRENGTH = "ox-form", "double-strength"

ARMORED_DEFENSE = 7
_DOUBLED_BY_THE_OX = (*PAIRS[FORT], FORT)
_WEIGHTS = {Bulk.ORDINARY: 1, Bulk.BULKY: 2}


def own(sheet: Sheet, stat_id: str) -> Derived:
    """A stat or a defense with its templates, before gear and passing effects."""
    trained = (row for row in sheet.all(Template) if row.stat == stat_id)
    return Derived(_written(sheet, stat_id)).plus(
        Modifier("fighter", 1, row.key) for row in trained
    )


def stat(sheet: Sheet, stat_id: str) -> Derived:
    value = own(sheet, stat_id)
    forms = conditions_with(sheet, OX_FORM)[:1] if stat_id in _DOUBLED_BY_THE_OX else []
    value = value.plus([Modifier("the Ox", value.total, form.key) for form in forms])
    surges = conditions_with(sheet, DOUBLE_STRENGTH)
    return value.plus(Modifier(surge.name, surge.amount, surge.key) for surge in surges)


def defense(scene: Scene, sheet: Sheet, defense_id: str) -> Derived:
    extra = scene.modifiers(sheet, Target.DEFENCE)
    if sheet.is_foe:
        written = Modifier(NAMES[defense_id], sheet.one(Profile).numbers[defense_id])
        return Derived((written,)).plus(extra).at_least(0)
    value = stat(sheet, defense_id).plus([Modifier("load", -excess(scene, sheet))])
    if defense_id in PHYSICAL and (helmet := worn(sheet, HELMET)):
        value = value.plus([Modifier(helmet.name, 1, helmet.key)])
    if defense_id in PHYSICAL and (armor := worn(sheet, ARMOR)):
        value = value.plus([Modifier(armor.name, max(0, ARMORED_DEFENSE - value.total), armor.key)])
    return value.plus(extra).at_least(0)


def defenses(scene: Scene, sheet: Sheet) -> dict[str, Derived]:
    return {NAMES[defense_id]: defense(scene, sheet, defense_id) for defense_id in PAIRS}


def worn(sheet: Sheet, effect: str) -> Item | None:
    return next((item for item in sheet.all(Item) if item.effect == effect and item.quantity), None)


def load(sheet: Sheet) -> int:
    """All the small things together make one bundle, however they are written down."""
    items = [item for item in sheet.all(Item) if item.quantity]
    has_bundle = any(item.bulk is Bulk.BUNDLED for item in items)
    orbs = sum(row.kind == "orb" for row in sheet.rows)
    return has_bundle + orbs + sum(_WEIGHTS.get(item.bulk, 0) * item.quantity for item in items)


def capacity(scene: Scene, sheet: Sheet) -> int:
    return stat(sheet, "constitution").plus(scene.modifiers(sheet, Target.LOAD)).total


def excess(scene: Scene, sheet: Sheet) -> int:
    return max(0, load(sheet) - capacity(scene, sheet))


def usual_stat(skill: Skill) -> str:
    """One that was written on a sheet may have none."""
    return skill.first_stat if skill.first_stat in PAIRED_WITH else "wits"


def ranks(sheet: Sheet, skill: Skill) -> Derived:
    practised = Derived((Modifier("ranks", skill.ranks, skill.key),))
    return practised.plus(bonuses(sheet, skill)).at_most(MOST_RANKS)


def starting_hp(sheet: Sheet) -> Derived:
    """Each fighter template adds its own 1, so only the written defenses count here."""
    return Derived(tuple(part for defense_id in PAIRS for part in _written(sheet, defense_id)))


def score(sheet: Sheet, role: Role) -> int:
    return 2 * stat(sheet, STAT_FOR[role]).total


def _written(sheet: Sheet, stat_id: str) -> tuple[Modifier, ...]:
    rows = (row for row in sheet.all(Stat) if row.id == stat_id)
    return tuple(Modifier(row.name, row.score, row.key) for row in rows)
