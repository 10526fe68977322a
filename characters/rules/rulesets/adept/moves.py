"""Rolling ADEPT's stats and skills, and learning more."""

from characters.rules.aiming import MODIFIER
from characters.rules.armour import armour_against
from characters.rules.attacks import Attack, report_hit
from characters.rules.derived import Derived, Modifier
from characters.rules.fights.records import Profile
from characters.rules.moves.skills import skill_writing
from characters.rules.roles import save_bonus
from characters.rules.rows import Skill, Stat
from characters.rules.rulesets.adept import numbers
from characters.rules.scene import Play
from characters.rules.sheet import Sheet
from sessions.engine.inputs import Flag
from sessions.engine.moves import move
from sessions.engine.rolls import Verdict

TIE_PASSES = Flag("adept-tie-passes", "A save passes on a tie", initial=True)
ATTACK_SKILLS = ("fighting", "archery")


@move("adept.save", "Roll", on=Stat, inputs=[MODIFIER], sight=None, filed_as="Save")
def roll_save(play: Play, stat: Stat, *, modifier: int) -> None:
    target = Derived((Modifier(stat.name, stat.score),)).plus([Modifier("", modifier)])
    target = target.plus(save_bonus(play.scene, play.scene.sheet_of(stat)))
    verdict = numbers.save(play.dice, score=target.total, tie_passes=play.scene.option(TIE_PASSES))
    play.title = f"saves with {stat.name}"
    play.report(verdict, f"{_working(verdict, target)}: {verdict.outcome.id}")


@move("adept.skill", "Roll", on=Skill, inputs=[MODIFIER], sight=None, filed_as="Skill roll")
def roll_skill(play: Play, skill: Skill, *, modifier: int) -> None:
    play.title = f"rolls {skill.name}"
    target = _rated(play.scene.sheet_of(skill), skill).plus([Modifier("", modifier)])
    verdict = numbers.skill_roll(play.dice, skill=target.total)
    word = verdict.outcome.id
    if skill.id in ATTACK_SKILLS:
        word = "hit" if verdict.succeeded else "miss"
    play.report(verdict, f"{_working(verdict, target)}: {word}")


def to_hit(play: Play, attack: Attack) -> Attack:
    """Fighting or Archery, or a foe's skill, less the target's armour."""
    sheet = play.scene.sheets[attack.attacker]
    if sheet.is_foe:
        target = Derived((Modifier("skill", sheet.one(Profile).numbers["skill"]),))
    else:
        wanted = ATTACK_SKILLS[attack.weapon.ranged]
        target = _rated(sheet, next(each for each in sheet.all(Skill) if each.id == wanted))
    worn = armour_against(play.scene, attack)
    target = target.plus([Modifier("", attack.modifier), Modifier("armour", -worn)])
    verdict = numbers.skill_roll(play.dice, skill=target.total)
    return report_hit(play, attack, verdict, _working(verdict, target))


def _rated(sheet: Sheet, skill: Skill) -> Derived:
    return Derived((Modifier(skill.name, numbers.rating(sheet, skill).total),))


def _working(verdict: Verdict, target: Derived) -> str:
    if len(target.parts) == 1:
        return verdict.against(str(target))
    capped = "" if verdict.target == target.total else f", at most {verdict.target}"
    return verdict.against(f"{verdict.target} ({target}{capped})")


add_skill = skill_writing("adept")

MOVES = (roll_save, roll_skill, add_skill)
