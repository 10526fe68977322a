"""This game's part in each stage of an attack."""

from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from characters.rules.attacks import Attack
from characters.rules.combat.damage import reduced
from characters.rules.combat.stages import report_hit
from characters.rules.combat.waiting import paused
from characters.rules.conditions import conditions_with, end_effect
from characters.rules.modifiers import Modifier, Target, counting
from characters.rules.pauses import pause, resume
from characters.rules.rows import Profile
from characters.rules.rulesets.stew import numbers, rolls
from characters.rules.rulesets.stew.approach import DEFENSE_OPTIONS, Approach, working
from characters.rules.rulesets.stew.content import NAMES
from characters.rules.rulesets.stew.fighters import BRACED
from characters.rules.rulesets.stew.golden_core import dice_input, qi_left, throw_qi
from characters.rules.scene import Play, Scene
from characters.rules.shared.qi import qi
from characters.rules.sheet import Character
from sessions.engine.dice import thrown_for
from sessions.engine.inputs import Choice, Choices, Number
from sessions.engine.moves import By, move
from sessions.engine.rolls import chance

IRON_BODY = "iron-body"
BODY_PARTS, MOST_IRON = 20, 15

FOE_TRAITS: list[Number | Choice] = [
    Number("attack", "Attack", least=1, most=40, initial=10),
    *(Number(each, NAMES[each], least=0, most=19, initial=3) for each in numbers.PAIRS),
    Choice("against", "Against", options=DEFENSE_OPTIONS, initial=numbers.FORT),
]

DEFENSE = Number("armour", "Target's defense", least=0, most=19, initial=0, required=False)

_NOTE = "stew"


class Blow(Struct, frozen=True):
    """How an attack is made. It is `stopped` if its die was no higher than the `defense`."""

    approach: Approach
    defense: str
    stopped: bool = False

    @classmethod
    def by(cls, approach: Approach, defense: str = "") -> "Blow":
        return cls(approach, defense or numbers.PAIRED_WITH[approach.stat])

    @classmethod
    def of(cls, scene: Scene, attack: Attack) -> "Blow":
        """As it was declared or, if it was not, as its role, foe or weapon suggests."""
        attacker = scene.sheets[attack.attacker]
        if _NOTE in attack.notes:
            return convert(attack.notes[_NOTE], cls)
        if attack.role:
            return cls.by(Approach(numbers.STAT_FOR[attack.role]))
        if attacker.is_foe:
            return cls.by(Approach(numbers.PAIRS[attacker.one(Profile).numbers["against"]][0]))
        if attack.weapon.ranged:
            return cls.by(Approach("dexterity", ["shooting"]))
        return cls.by(Approach("strength", ["fencing" if attack.weapon.key else "striking"]))

    def noted_on(self, attack: Attack) -> Attack:
        return attack.noting(_NOTE, to_builtins(self))


def to_hit(play: Play, attack: Attack) -> Attack:
    """Over the target's defense, and at or under the attacker's total."""
    sheet, victim = play.scene.sheets[attack.attacker], attack.victim(play.scene)
    blow = Blow.of(play.scene, attack)
    total = blow.approach.total(sheet).plus([Modifier("", attack.modifier)])
    total = total.plus(attack.bonuses(play.scene, blow.approach.skills))
    rating = numbers.defense(play.scene, victim, blow.defense).total if victim else attack.armour
    verdict = rolls.attempt(play.dice, total=total.total, obstacle=rating)
    told = working(verdict, total, Modifier(NAMES[blow.defense], rating))
    told += counting(attack.against(play.scene, Target.DEFENCE))
    attack = report_hit(play, attack, verdict, told)
    blow.approach.exercise(play, sheet)
    end_effect(play, sheet.key, BRACED)
    if attack.hit:
        return attack
    return replace(blow, stopped=verdict.throw <= rating).noted_on(attack)


def after_the_roll(play: Play, attack: Attack) -> Attack | None:
    """A fighter who has hit chooses between the weapon's dice and qi."""
    if not attack.hit or attack.is_rolled or not attack.weapon.deals_damage:
        return attack
    sheet, victim = play.scene.sheets[attack.attacker], attack.victim(play.scene)
    if not (left := qi_left(play.scene, sheet)):
        return _with_the_weapon(play, attack)
    answers = [
        (f"{dice} QD" if dice else "Normal damage", {"dice": dice}) for dice in range(left + 1)
    ]
    question = f"{sheet.name} hits{f' {victim.name}' if victim else ''}. Which dice?"
    pause(play, attack, question, choose_damage, sheet, answers, otherwise={"dice": 0})
    return None


@move(
    "stew.damage",
    "Choose the dice",
    on=Character,
    by=By.ANSWER,
    inputs=lambda scene, character: [dice_input(scene, character, least=0)],
    search_label="Attack",
)
def choose_damage(play: Play, character: Character, *, attack: Choices, dice: int) -> None:
    hit = paused(attack)
    victim = hit.victim(play.scene)
    play.title = f"deals damage to {victim.name}" if victim else "deals damage"
    if not hit.is_in_vain(play.scene):
        sheet = play.scene.sheet_of(character)
        hit = (
            dealing(hit, throw_qi(play, sheet, dice).throw) if dice else _with_the_weapon(play, hit)
        )
    resume(play, hit)


def dealing(attack: Attack, damage: int) -> Attack:
    return replace(attack, is_rolled=True, damage=damage)


def soften(play: Play, attack: Attack) -> Attack:
    """Iron Body, Bronze Body and body armor, in that order."""
    if not (victim := attack.victim(play.scene)) or attack.unreducible:
        return attack
    against = Blow.of(play.scene, attack).defense
    for iron in (
        conditions_with(victim, IRON_BODY) if against in numbers.PHYSICAL and attack.damage else ()
    ):
        parts = min(iron.amount, MOST_IRON)
        with thrown_for(f"Whether it lands on {victim.name}'s iron"):
            verdict = chance(play.dice, x=parts, n=BODY_PARTS)
        where = "iron" if verdict.succeeded else "flesh"
        play.report(verdict, f"{parts} in {BODY_PARTS}: it lands on {where}", stake="Iron")
        attack = reduced(play, attack, attack.damage * verdict.succeeded, iron.name)
    for braced in conditions_with(victim, BRACED)[:1]:
        attack = reduced(
            play, attack, numbers.defense(play.scene, victim, against).total, braced.name
        )
    armor, extra = numbers.worn(victim, numbers.ARMOR), attack.against(play.scene, Target.ARMOUR)
    stopped = max(0, bool(armor) + sum(each.amount for each in extra))
    cause = (armor.name if armor else "Armor") + counting(extra)
    return reduced(play, attack, stopped, cause) if stopped else attack


def _with_the_weapon(play: Play, attack: Attack) -> Attack:
    """A gun's die explodes. Any other weapon's dice are thrown at the next stage."""
    if attack.weapon.effect != numbers.GUN:
        return attack
    with thrown_for("The gun's damage, and one more die for each 6"):
        verdict = qi(play.dice, dice=1)
    play.report(verdict, f"{verdict.throw} damage")
    return dealing(attack, verdict.throw)


MOVES = (choose_damage,)
