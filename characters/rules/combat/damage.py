"""Rolling, raising, reducing and applying an attack's damage."""

from msgspec.structs import replace

from characters.rules.attacks import Attack, Stage, Weapon
from characters.rules.items import Damage, stored_damage
from characters.rules.modifiers import Sum, Target, describe_modifiers
from characters.rules.modules import ModifierRule
from characters.rules.scene import Play
from characters.rules.vitality import lose_hp
from sessions.engine.audience import GM_ONLY
from sessions.engine.dice import Die, thrown_for
from sessions.engine.notation import parse

_KEPT = {Damage.AWKWARD: "The lower: ", Damage.DANGEROUS: "The higher: "}


def throw_damage(play: Play, weapon: Weapon) -> tuple[int, Die | None]:
    """Roll the weapon's dice, and return their total and the first die. The caller logs them."""
    before = len(play.dice.thrown)
    if weapon.dice:
        total = max(0, min(parse(stored_damage(weapon.dice)).roll(play.dice).total, 9999))
    else:
        count = 1 if weapon.damage is Damage.ORDINARY else 2
        total = play.dice.kept(count, 6, keep=1, highest=weapon.damage is Damage.DANGEROUS)
    return total, next(iter(play.dice.thrown[before:]), None)


def with_extra_d6(play: Play, attack: Attack, cause: str) -> Attack:
    with thrown_for(cause):
        extra = play.dice.die(6)
    play.say(f"{cause}: {extra} more")
    return replace(attack, damage=attack.damage + extra)


def apply_armour(play: Play, attack: Attack, armour: int) -> Attack:
    """Take armour, with its modifiers, off the damage.

    If the armour is a foe's hidden number, the damage that is left becomes a secret too.
    """
    victim, extra = attack.victim(play.scene), attack.against(play.scene, Target.ARMOUR)
    armour, cause = max(0, armour + Sum().plus(extra).total), f"Armour{describe_modifiers(extra)}"
    if not (victim and victim.character.is_hidden):
        return lower_damage(play, attack, armour, cause)
    if attack.unreducible or not (stopped := min(armour, attack.damage)):
        return lower_damage(play, attack, 0, "Armour")
    play.say("Armour takes its share")
    play.say(f"{cause}: {stopped} less", to=GM_ONLY)
    return replace(attack, damage=attack.damage - stopped, is_secret=True)


def lower_damage(play: Play, attack: Attack, amount: int, cause: str) -> Attack:
    """Take an amount off the damage. "No less" is logged only if dice were rolled for it."""
    amount = 0 if attack.unreducible else min(amount, attack.damage)
    if amount or play.unreported:
        play.say(f"{cause}: {amount or 'no'} less", to=attack.audience)
    return replace(attack, damage=attack.damage - amount)


def halve_damage(play: Play, attack: Attack, cause: str) -> Attack:
    """Halve the damage, rounding down."""
    return lower_damage(play, attack, attack.damage - attack.damage // 2, cause)


def modify_damage(target: Target, rule: ModifierRule, play: Play, attack: Attack) -> Attack:
    """Apply one module's modifiers. An attacker's bonuses count before armour, the rest after."""
    sheet = play.scene.sheets.get(attack.attacker if target is Target.DAMAGE else attack.target)
    threw_damage = target is Target.DAMAGE and attack.weapon.deals_damage and not attack.is_rolled
    if not (sheet and (attack.damage or threw_damage)):
        return attack
    is_reducing = bool(attack.reached and attack.reached[0] is Stage.REDUCE)
    for label, amount, _ in rule(play.scene, sheet, attack):
        if amount < 0 and is_reducing:
            attack = lower_damage(play, attack, -amount, label)
        elif amount > 0 and is_reducing == (target is Target.DAMAGE_TAKEN):
            play.say(f"{label}: {amount} more", to=attack.audience)
            attack = replace(attack, damage=attack.damage + amount)
    return attack


def roll_damage(play: Play, attack: Attack) -> Attack:
    if not attack.is_rolled and attack.weapon.deals_damage:
        with thrown_for("Damage"):
            natural, first_die = throw_damage(play, attack.weapon)
        kept = "" if attack.weapon.dice else _KEPT.get(attack.weapon.damage, "")
        play.say(f"{kept}{natural} damage")
        attack = replace(attack, natural=natural, damage=natural, first_die=first_die)
    return with_extra_d6(play, attack, "Backstab") if attack.backstab else attack


def apply_damage(play: Play, attack: Attack) -> Attack:
    if attack.natural and attack.damage != attack.natural:
        play.say(f"{attack.damage} damage in all", to=attack.audience)
    if not (target := attack.victim(play.scene)):
        return attack
    lose_hp(play, target.character, attack.damage)
    return replace(attack, was_at=target.character.hp)
