"""An attack is the target's save, and hurts by as much as that fails."""

from collections.abc import Sequence

from msgspec.structs import replace

from characters.rules.attacks import MODIFIER, Attack
from characters.rules.combat.stages import report_hit
from characters.rules.items import Damage
from characters.rules.modifiers import PROTECTION, Derived, Modifier, counting
from characters.rules.rows import Trait, foe_numbers
from characters.rules.rulesets.gloghack import rolls, saves
from characters.rules.rulesets.gloghack.content import ATTACK_BONUS, REGRET, SAVES
from characters.rules.scene import Play, Scene
from characters.rules.shared.armour import FOES_ARMOUR, armour
from characters.rules.sheet import Sheet
from sessions.engine.inputs import Choice, Flag, Input, Number, Option
from sessions.engine.text.wording import signed

# It marks an attack that was saved against, and so has no damage die to tell of it.
_NOTE = "gloghack"

FOES_SAVE = 7
LIGHT, HEAVY, MISSILE = WEAPONS = ("light", "heavy", "missile")

TARGETS_SAVE = Number(
    "armour", "Target's save", least=2, most=20, initial=FOES_SAVE, required=False
)
FOE_TRAITS: list[Number | Choice] = [
    *(Number(save.id, save.name, least=0, most=20, initial=FOES_SAVE) for save in SAVES.rows),
    Number(ATTACK_BONUS.id, "Bonus", least=0, most=20, initial=0),
    Choice("weapon", "Weapon", options=[Option(each, each) for each in WEAPONS], initial=LIGHT),
    FOES_ARMOUR,
]


def aim(scene: Scene, sheet: Sheet, asked: Sequence[Input]) -> Sequence[Input]:
    usual = Option("", "Run from a blow, Hide from a missile")
    return [
        MODIFIER,
        Choice("save", "They save with", options=[usual, *saves.SAVE_OPTIONS], required=False),
        Flag(REGRET, "A regret of theirs bears on it"),
        *asked,
    ]


def to_hit(play: Play, attack: Attack) -> Attack:
    attacker, victim = play.scene.sheets[attack.attacker], attack.victim(play.scene)
    needed = _save_against(play.scene, attack)
    extra = Derived().plus(attack.bonuses(play.scene))
    bonus = saves.number(attacker, ATTACK_BONUS.id).total + attack.modifier + extra.total
    has_regrets = not victim or victim.marked(Trait, REGRET)
    regret = bool(attack.asked.get(REGRET) and has_regrets)
    verdict = rolls.save(play.dice, target=needed.total, regret=regret, bonus=bonus)
    added = f", with {signed(bonus)} for the attack" if bonus else ""
    working = verdict.against(needed.spelt_out) + added + counting(extra.parts)
    attack = report_hit(play, attack, verdict, working, is_save=True)
    # A hit by the GM's ruling may have gone over by nothing.
    over = (
        max(1, verdict.facts.get("damage", 0)) if attack.hit and attack.weapon.deals_damage else 0
    )
    return replace(attack, is_rolled=True, damage=over).noting(_NOTE, True)


def total_the_damage(play: Play, attack: Attack) -> Attack:
    """With the dice in the open, the damage to a foe would give away its save."""
    if not (attack.notes.get(_NOTE) and attack.damage):
        return attack
    is_heavy = _is_heavy(play.scene.sheets[attack.attacker], attack)
    damage, victim = attack.damage + is_heavy, attack.victim(play.scene)
    attack = replace(attack, damage=damage, is_secret=bool(victim and victim.character.is_hidden))
    told = f"{damage} damage" + (", with 1 for a heavy weapon" if is_heavy else "")
    play.say(told, to=attack.audience)
    return attack


def _save_against(scene: Scene, attack: Attack) -> Derived:
    if not (victim := attack.victim(scene)):
        return Derived((Modifier("save", attack.armour or FOES_SAVE),))
    attacker = scene.sheets[attack.attacker]
    is_missile = attack.weapon.ranged or foe_numbers(attacker).get("weapon") == MISSILE
    save = attack.asked.get("save") or ("hide" if is_missile else "run")
    worn = Modifier("armour", armour(victim).total)
    return saves.target(scene, victim, save).plus([worn, *attack.against(scene, *PROTECTION)])


def _is_heavy(attacker: Sheet, attack: Attack) -> bool:
    return attack.weapon.damage is Damage.DANGEROUS or foe_numbers(attacker).get("weapon") == HEAVY
