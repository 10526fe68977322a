"""The numbers that 3eish derives from a sheet."""

from characters.rules.attacks import Weapon
from characters.rules.conditions import conditions_with
from characters.rules.modifiers import Derived, Modifier
from characters.rules.rows import Background, Skill, Stat, bonuses, foe_number
from characters.rules.rulesets.threeish.content import MARTIAL, SAVES
from characters.rules.rulesets.threeish.feats import Knack
from characters.rules.scene import Scene
from characters.rules.shared.armour import FOES_ARMOUR, armour
from characters.rules.shared.careers import BACKGROUND_HP
from characters.rules.shared.six_stats import modifier
from characters.rules.sheet import Sheet
from sessions.engine.inputs import Flag, Number

USUAL_DC = 11
CONTEST_BASE = 9
# The effects of conditions.
RAGING, WARDED = "3eish-raging", "3eish-warded"

BY_MAXIMUM = Flag("3eish-maximum-hp", "The attack bonus comes from maximum HP")
FOE_TRAITS = (
    Number("bonus", "Bonus", least=-5, most=20, initial=0),
    Number("dex", "DEX", least=-5, most=10, initial=0),
    FOES_ARMOUR,
)
TARGETS_DEFENCE = Number(
    "armour", "Target's Defence", least=1, most=30, initial=CONTEST_BASE, required=False
)


def starting_hp(sheet: Sheet) -> Derived:
    return Derived((Modifier("backgrounds", BACKGROUND_HP),))


def training(sheet: Sheet, skill: Skill) -> list[Modifier]:
    """What they have learned of it or, if that is nothing, what stands in."""
    learned = [Modifier("", skill.ranks), *bonuses(sheet, skill)]
    if any(each.amount for each in learned):
        return learned
    if skill.id in SAVES:
        return [Modifier("level", sheet.character.level // 3)]
    return [Modifier(Knack.JACK_OF_ALL_TRADES, 1)] if Knack.JACK_OF_ALL_TRADES.is_on(sheet) else []


def rating(sheet: Sheet, rolled: Stat | Skill) -> Derived:
    if isinstance(rolled, Stat):
        return Derived((modifier(sheet, rolled.id),))
    return Derived((modifier(sheet, rolled.first_stat),)).plus(training(sheet, rolled))


def defence(sheet: Sheet) -> Derived:
    """The DC to hit them."""
    worn = armour(sheet)
    dex = foe_number(sheet, "dex") or [modifier(sheet, "dex")]
    dodge = Modifier(Knack.DODGE, 2 if Knack.DODGE.is_on(sheet) and not worn.total else 0)
    passing = [
        Modifier(condition.name, amount, condition.key)
        for effect, amount in ((WARDED, 2), (RAGING, -2))
        for condition in conditions_with(sheet, effect)
    ]
    return Derived((Modifier("", CONTEST_BASE),)).plus([*dex, *worn.parts, dodge, *passing])


def is_proficient(sheet: Sheet, weapon: Weapon) -> bool:
    knows_violence = any(background.hp for background in sheet.all(Background))
    return weapon.effect != MARTIAL or knows_violence or Knack.WEAPON_TRAINING.is_on(sheet)


def attack_bonus(scene: Scene, sheet: Sheet, weapon: Weapon) -> Derived:
    hp = scene.max_hp(sheet).total if scene.option(BY_MAXIMUM) else sheet.character.hp
    is_skilled = is_proficient(sheet, weapon)
    prowess = Modifier("HP bonus", hp // 4) if is_skilled else Modifier("not proficient", -3)
    return Derived(foe_number(sheet, "bonus") or (_aims_with(sheet, weapon),)).plus([prowess])


def _aims_with(sheet: Sheet, weapon: Weapon) -> Modifier:
    strength, dex = modifier(sheet, "str"), modifier(sheet, "dex")
    has_finesse = Knack.WEAPON_FINESSE.is_on(sheet) and dex.amount > strength.amount
    return dex if weapon.ranged or has_finesse else strength
