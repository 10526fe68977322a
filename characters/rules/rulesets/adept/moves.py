"""Rolling ADEPT's stats and skills, and learning more."""

from collections.abc import Sequence
from typing import Any

from characters.rules.aiming import MODIFIER
from characters.rules.attacks import Attack, by_role, report_hit
from characters.rules.catalogue import Catalogue, give, need_room
from characters.rules.derived import Derived, Modifier
from characters.rules.fights.records import Profile
from characters.rules.moves.edits import BY_HAND
from characters.rules.panels import armour
from characters.rules.roles import save_bonus
from characters.rules.rows import Skill, Stat
from characters.rules.rulesets.adept import numbers
from characters.rules.rulesets.adept.content import BACKGROUNDS, FEATS, SKILLS
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Choice, Flag, Input
from sessions.engine.moves import By, move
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


def to_hit(play: Play, attack: Attack) -> Verdict:
    """Fighting or Archery, or a foe's skill, less the target's armour."""
    if attack.role:
        return by_role(play, attack)
    sheet, victim = play.scene.sheets[attack.attacker], attack.victim(play.scene)
    if sheet.is_foe:
        target = Derived((Modifier("skill", sheet.one(Profile).numbers["skill"]),))
    else:
        wanted = ATTACK_SKILLS[attack.weapon.ranged]
        target = _rated(sheet, next(each for each in sheet.all(Skill) if each.id == wanted))
    worn = _armour(victim) if victim else attack.armour
    target = target.plus([Modifier("", attack.modifier), Modifier("armour", -worn)])
    verdict = numbers.skill_roll(play.dice, skill=target.total)
    return report_hit(play, attack, verdict, _working(verdict, target))


def _armour(sheet: Sheet) -> int:
    return sheet.one(Profile).numbers["armour"] if sheet.is_foe else armour(sheet).total


def _rated(sheet: Sheet, skill: Skill) -> Derived:
    return Derived((Modifier(skill.name, numbers.rating(sheet, skill).total),))


def _working(verdict: Verdict, target: Derived) -> str:
    if len(target.parts) == 1:
        return verdict.against(str(target))
    capped = "" if verdict.target == target.total else f", at most {verdict.target}"
    return verdict.against(f"{verdict.target} ({target}{capped})")


def training_picker(
    catalogue: Catalogue[Any], scene: Scene, name: str, label: str, owner: str | None = None
) -> Choice:
    return catalogue.picker(
        scene, name, label, owner=owner, note=lambda row: f"{row.summary(SKILLS.rows)}. {row.text}"
    )


def _feat_inputs(scene: Scene, character: Character) -> Sequence[Input]:
    return [training_picker(FEATS, scene, "feat", "Feat", character.key)]


@move("adept.level.award", "Award a level", on=Character, by=By.GM)
def award_level(play: Play, character: Character) -> None:
    play.title = "has earned a level"
    question = f"{character.name} has earned a level. Which feat?"
    play.ask(question, take_level, character, seats=[character.seat])


@move("adept.level.take", "Choose a feat", on=Character, by=By.ANSWER, inputs=_feat_inputs)
def take_level(play: Play, character: Character, **choices: Any) -> None:
    give(play, FEATS.checked(play.scene, choices, "feat", character.key))
    play.title = f"reaches level {play.add(character, 'level', 1, label='Level').level}"


@move("adept.feat.add", "Add a feat", on=Character, inputs=_feat_inputs)
def add_feat(play: Play, character: Character, **choices: Any) -> None:
    play.title = BY_HAND
    give(play, FEATS.checked(play.scene, choices, "feat", character.key))


def _background_inputs(scene: Scene, character: Character) -> Sequence[Input]:
    return [training_picker(BACKGROUNDS, scene, "background", "Background", character.key)]


@move("adept.background.add", "Add a background", on=Character, inputs=_background_inputs)
def add_background(play: Play, character: Character, **choices: Any) -> None:
    play.title = BY_HAND
    give(play, BACKGROUNDS.checked(play.scene, choices, "background", character.key))


@move(
    "adept.skill.add",
    "Write your own skill",
    on=Character,
    inputs=lambda scene, character: Skill().inputs(scene),
    button="Add the skill",
)
def add_skill(play: Play, character: Character, **fields: Any) -> None:
    skill = Skill(owner=character.key, **fields)
    need_room(play.scene, character.key)
    skill.check(play.scene)
    play.title = BY_HAND
    give(play, skill)


MOVES = (roll_save, roll_skill, award_level, take_level, add_feat, add_background, add_skill)
