"""Old-school rolls: checks, saves, casting, Luck, attacks and hit dice."""

from characters.rules.attacks import MODIFIER, Attack
from characters.rules.combat.aiming import why_not_act
from characters.rules.combat.stages import report_hit
from characters.rules.creation.classes import class_of
from characters.rules.modifiers import (
    PROTECTION,
    Modifier,
    Sum,
    Target,
    describe_modifiers,
    roll_under,
    rolled,
)
from characters.rules.roles import Trial, check, role_test, stat_modifiers
from characters.rules.rows import Stat
from characters.rules.rulesets.oldschool import numbers
from characters.rules.scene import Play, Scene
from characters.rules.shared import d20, six_stats
from characters.rules.shared.careers import Levels, record_level
from characters.rules.shared.luck import LUCK
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Flag
from sessions.engine.moves import move
from sessions.engine.rolls import Verdict
from sessions.engine.text import signed

USES_LUCK = Flag("oldschool-luck", "Characters have a Luck score", initial=True)

_INPUTS = (d20.dc_input(numbers.USUAL_DC), MODIFIER)


def _bonus(scene: Scene, sheet: Sheet, stat_id: str, extra: int) -> Sum:
    on_the_stat = stat_modifiers(scene, sheet, stat_id, six_stats.STAT_FOR)
    return Sum((six_stats.modifier(sheet, stat_id),)).plus([Modifier("", extra), *on_the_stat])


@move("oldschool.check", "Roll", inputs=_INPUTS, sight=None, search_label="Check")
def roll_check(play: Play, stat: Stat, *, dc: int, modifier: int) -> None:
    sheet = play.scene.sheet_of(stat)
    play.title = f"checks {stat.name}"
    d20.roll_check(play, sheet, _bonus(play.scene, sheet, stat.id, modifier), dc)


@move("oldschool.save", "Save", inputs=_INPUTS, sight=None)
def roll_save(play: Play, stat: Stat, *, dc: int, modifier: int) -> None:
    sheet = play.scene.sheet_of(stat)
    play.title = f"saves with {stat.name}"
    bonus = _bonus(play.scene, sheet, stat.id, modifier)
    d20.roll_check(play, sheet, bonus.plus(play.scene.modifiers(sheet, Target.SAVE)), dc)


def trial(play: Play, sheet: Sheet, asked: Trial) -> Verdict:
    bonus = Sum((six_stats.modifier(sheet, six_stats.STAT_FOR[asked.role]),))
    return d20.roll_trial(play, sheet, asked, bonus, numbers.USUAL_DC)


def _is_a_caster(scene: Scene, character: Character) -> str | None:
    casts = class_of(scene.sheet_of(character)) in numbers.CASTS_WITH
    return None if casts else "Only wizards and clerics make casting checks."


@move(
    "oldschool.cast",
    "Casting check",
    inputs=_INPUTS,
    guards=[_is_a_caster, why_not_act],
    sight=None,
)
def cast(play: Play, character: Character, *, dc: int, modifier: int) -> None:
    sheet = play.scene.sheet_of(character)
    play.title = "makes a casting check"
    bonus = _bonus(play.scene, sheet, numbers.CASTS_WITH[class_of(sheet)], modifier)
    works = d20.roll_check(play, sheet, bonus, dc).succeeded
    play.say("The spell works" if works else "The spell fizzles")


def _is_luck(scene: Scene, stat: Stat) -> str | None:
    return None if stat.id == LUCK.id else f"{stat.name} is not Luck."


@move(
    "oldschool.luck", "Roll", inputs=[MODIFIER], guards=[_is_luck], sight=None, search_label="Luck"
)
def try_luck(play: Play, luck: Stat, *, modifier: int) -> None:
    play.title = "tries their luck"
    target = Sum.of(luck.name, luck.score).plus([Modifier("", modifier)])
    verdict = role_test(play.dice, score=target.total)
    play.report(verdict, roll_under(verdict.throw, target, in_title=True))


def to_hit(play: Play, attack: Attack) -> Attack:
    attacker = play.scene.sheets[attack.attacker]
    bonus = numbers.attack_bonus(play.scene, attacker, ranged=attack.weapon.ranged)
    bonus = bonus.plus([Modifier("", attack.modifier), *attack.bonuses(play.scene)])
    victim = attack.victim(play.scene)
    extra = attack.against(play.scene, *PROTECTION)
    typed = attack.armour or numbers.USUAL_AC
    ac = numbers.armour_class(victim).plus(extra).total if victim else typed
    verdict = check(play.dice, modifier=bonus.total, dc=ac)
    working = d20.working(verdict, bonus, f"their AC{describe_modifiers(extra)}")
    return report_hit(play, attack, verdict, working)


def _roll_hit_die(play: Play, character: Character) -> None:
    sheet = play.scene.sheet_of(character)
    sides, con = numbers.hit_die(sheet), six_stats.modifier(sheet, "con").amount
    throw = play.dice.die(sides)
    hp, text = max(1, throw + con), f"{throw} on the d{sides}, CON {signed(con)}"
    play.say_result(f"{hp} more HP", rolled(throw + con, Sum.of("Constitution", con)))
    record_level(play, character, hp=hp, text=f"{text}.")


LEVELS = Levels("oldschool", label="Roll your hit die", gain=_roll_hit_die)
