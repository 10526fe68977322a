"""Reading an attack's first damage die, for a stunt or a backstab."""

from collections.abc import Sequence
from dataclasses import replace as reworded

from msgspec.structs import replace

from characters.rules.addons.class_skills import stunts
from characters.rules.addons.class_skills.rolls import class_skill
from characters.rules.attacks import BACKSTAB, Attack
from characters.rules.combat.damage import throw_damage, with_extra_d6
from characters.rules.creation.classes import Class, class_of
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Nature, Sheet
from sessions.engine.dice import Die, faces
from sessions.engine.inputs import Input
from sessions.engine.rolls import Verdict

BACKSTABBERS = (Class.THIEF, Class.FIGHTER)

# An attack's notes: that it is meant as a backstab, and that it has earned a stunt.
_BACKSTAB, _STUNT = "class-skills.backstab", "class-skills.stunt"


def aim(scene: Scene, sheet: Sheet, asked: Sequence[Input]) -> Sequence[Input]:
    """Offer a backstab only to the classes that have one."""
    if sheet.character.nature is not Nature.PERSON:
        return asked
    if class_of(sheet) not in BACKSTABBERS:
        return [each for each in asked if each is not BACKSTAB]
    hint = "Adds a d6 if the first damage die is within your class skill."
    return [reworded(each, hint=hint) if each is BACKSTAB else each for each in asked]


def hold_the_backstab(play: Play, attack: Attack) -> Attack:
    """Its d6 has to wait for the damage die."""
    is_a_person = play.scene.sheets[attack.attacker].character.nature is Nature.PERSON
    if attack.backstab and is_a_person:
        return replace(attack, backstab=False).noting(_BACKSTAB, True)
    return attack


def after_a_miss(play: Play, attack: Attack) -> Attack:
    if _may_stunt(play, attack):
        first = throw_damage(play, attack.weapon)[1] if attack.weapon.dice else None
        if _allows(play, attack, first, "stunt"):
            stunts.offer(play, attack)
    return attack


def read_the_damage(play: Play, attack: Attack) -> Attack:
    """One die is one skill check, so a backstab takes the place of a stunt."""
    if attack.notes.get(_BACKSTAB):
        is_true = _allows(play, attack, attack.first_die, "backstab")
        return with_extra_d6(play, attack, "Backstab") if is_true else attack
    if _may_stunt(play, attack):
        return attack.noting(_STUNT, _allows(play, attack, attack.first_die, "stunt"))
    return attack


def after_a_hit(play: Play, attack: Attack) -> Attack:
    """Only now is it known who is still standing."""
    if attack.notes.get(_STUNT) and attack.attacker:
        stunts.offer(play, attack)
    return attack


def _may_stunt(play: Play, attack: Attack) -> bool:
    is_a_fighter = class_of(play.scene.sheets[attack.attacker]) is Class.FIGHTER
    return is_a_fighter and not attack.role and stunts.FOLLOWS_A_STUNT not in attack.notes


def _allows(play: Play, attack: Attack, first: Die | None, feat: str) -> bool:
    """With no damage die to read, it throws a d6."""
    sheet, die = play.scene.sheets[attack.attacker], first or play.dice.throw(1, 6)[0]
    level, own = sheet.character.level, class_of(sheet) in BACKSTABBERS
    # The die is thrown already, but the GM must still be able to overrule what it says.
    verdict: Verdict = play.dice.judge(
        class_skill(faces(die.face), level=level, own=own, die=die.sides)
    )
    word = f"a {feat}" if verdict.succeeded else f"no {feat}"
    text = f"{die.face} on the damage die ({verdict.target} in {die.sides}): {word}"
    play.report(verdict, text, stake=feat.title())
    return verdict.succeeded
