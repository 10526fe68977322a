"""ADEPT's saves, skill rolls and attacks."""

from characters.rules.attacks import MODIFIER, Attack, Weapon
from characters.rules.combat.stages import report_hit
from characters.rules.modifiers import About, Modifier, Sum, Target, roll_under
from characters.rules.roles import stat_modifiers
from characters.rules.rows import Skill, Stat, foe_number
from characters.rules.rulesets.adept import numbers
from characters.rules.scene import Play, Scene
from characters.rules.shared.armour import armour_against
from characters.rules.shared.careers import add_skill_move
from characters.rules.sheet import Sheet
from sessions.engine.inputs import Flag
from sessions.engine.moves import move

TIE_PASSES = Flag("adept-tie-passes", "A save passes on a tie", initial=True)
ATTACK_SKILLS = ("fighting", "archery")

add_skill = add_skill_move("adept")


@move("adept.save", "Roll", inputs=[MODIFIER], sight=None, search_label="Save")
def roll_save(play: Play, stat: Stat, *, modifier: int) -> None:
    target = Sum.of(stat.name, stat.score).plus([Modifier("", modifier)])
    scene, sheet = play.scene, play.scene.sheet_of(stat)
    target = target.plus(stat_modifiers(scene, sheet, stat.id, numbers.STAT_FOR))
    target = target.plus(scene.modifiers(sheet, Target.SAVE))
    tie_passes = play.scene.option(TIE_PASSES)
    verdict = numbers.save(play.dice, score=target.total, tie_passes=tie_passes)
    play.title = f"saves with {stat.name}"
    if tie_passes:
        play.report(verdict, roll_under(verdict.throw, target, in_title=True))
    else:
        play.report(verdict, f"rolled {verdict.throw}, needed less than {target.with_total}")


@move("adept.skill", "Roll", inputs=[MODIFIER], sight=None, search_label="Skill roll")
def roll_skill(play: Play, skill: Skill, *, modifier: int) -> None:
    play.title = f"rolls {skill.name}"
    sheet = play.scene.sheet_of(skill)
    bonuses = [Modifier("", modifier), *skill_modifiers(play.scene, sheet, skill)]
    target = _skill_target(sheet, skill).plus(bonuses)
    verdict = numbers.skill_roll(play.dice, skill=target.total)
    headline = ("Hit" if verdict.succeeded else "Missed") if skill.id in ATTACK_SKILLS else ""
    working = roll_under(verdict.throw, target, needed=verdict.target, in_title=True)
    play.report(verdict, working, headline=headline)


def skill_modifiers(scene: Scene, sheet: Sheet, skill: Skill) -> list[Modifier]:
    """Collect the modifiers to a roll from the sheet, where two skills count as attacks."""
    if skill.id not in ATTACK_SKILLS:
        return scene.modifiers(sheet, Target.SKILL, skill.id)
    weapon = Weapon(skill.name, ranged=skill.id == "archery")
    return Attack(sheet.key, weapon).bonuses(scene)


def attacks_with(scene: Scene, attack: Attack) -> About:
    return About(skills=["archery" if attack.weapon.ranged else "fighting"])


def to_hit(play: Play, attack: Attack) -> Attack:
    """Roll Fighting, Archery or a foe's skill, less the target's armour."""
    sheet = play.scene.sheets[attack.attacker]
    skill_id = "archery" if attack.weapon.ranged else "fighting"
    stated = foe_number(sheet, "skill")
    target = Sum(stated) if stated else _skill_target(sheet, sheet.marked(Skill, skill_id)[0])
    target = target.plus([Modifier("", attack.modifier), *attack.bonuses(play.scene)])
    target = target.plus(armour_against(play.scene, attack))
    verdict = numbers.skill_roll(play.dice, skill=target.total)
    working = roll_under(verdict.throw, target, needed=verdict.target)
    return report_hit(play, attack, verdict, working)


def _skill_target(sheet: Sheet, skill: Skill) -> Sum:
    return Sum.of(skill.name, numbers.rating(sheet, skill).total)
