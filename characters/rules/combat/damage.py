"""Rolling, raising, reducing and applying an attack's damage."""

from msgspec.structs import replace

from characters.rules.attacks import Attack, Stage, Weapon
from characters.rules.items import Damage, stored_damage
from characters.rules.modifiers import Sum, Target, are_secret, describe_modifiers
from characters.rules.modules import ModifierRule
from characters.rules.scene import Play
from characters.rules.vitality import is_standing, lose_hp
from sessions.engine.dice import Die, thrown_for
from sessions.engine.notation import parse
from sessions.engine.play import Line
from sessions.engine.rolls import Tone
from sessions.engine.text import with_headline

_KEPT = {Damage.AWKWARD: ", the lower of two dice", Damage.DANGEROUS: ", the higher of two dice"}


class _DamageLine(Line, frozen=True):
    amount: int = 0


def is_just_told(play: Play, attack: Attack) -> bool:
    """Return whether the last line gives the attack's damage as it stands, to the same readers."""
    last = play.lines[-1] if play.lines else None
    if not (isinstance(last, _DamageLine) and attack.damage):
        return False
    return (last.amount, last.audience) == (attack.damage, attack.audience)


def tell_damage(play: Play, attack: Attack, damage: int, step: str) -> Attack:
    """Log the step that takes the attack to this much damage, and return the attack with it.

    Steps in a row share a line, if the same people may read them: "5 damage: rolled 6, less 1…".
    """
    dice = play.unreported
    if is_just_told(play, attack):
        last = play.lines.pop()
        dice, step = [*last.dice, *dice], f"{last.working}, {step}"
    elif attack.damage:
        step = f"was {attack.damage:,}, {step}"
    headline = f"{damage:,} damage"
    text = with_headline(headline, step)
    line = _DamageLine(text, Tone.PLAIN, dice, attack.audience, headline=headline, amount=damage)
    play.lines.append(line)
    return replace(attack, damage=damage)


def raise_damage(play: Play, attack: Attack, amount: int, cause: str) -> Attack:
    return tell_damage(play, attack, attack.damage + amount, f"plus {amount:,} for {cause}")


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
    return raise_damage(play, attack, extra, cause)


def apply_armour(play: Play, attack: Attack, armour: int) -> Attack:
    """Take armour, with its modifiers, off the damage.

    If the armour is a foe's hidden number, the damage that is left becomes a secret too.
    """
    victim, extra = attack.victim(play.scene), attack.against(play.scene, Target.ARMOUR)
    armour, cause = max(0, armour + Sum().plus(extra).total), f"armour{describe_modifiers(extra)}"
    if not (victim and victim.character.is_hidden):
        return lower_damage(play, attack, armour, cause)
    if attack.unreducible or not (stopped := min(armour, attack.damage)):
        return lower_damage(play, attack, 0, "armour")
    play.say("Armour takes its share")
    return lower_damage(play, replace(attack, is_secret=True), stopped, cause)


def lower_damage(play: Play, attack: Attack, amount: int, cause: str) -> Attack:
    """Take an amount off the damage. An amount of 0 is logged only if dice were rolled for it."""
    amount = 0 if attack.unreducible else min(amount, attack.damage)
    if not (amount or play.unreported):
        return attack
    return tell_damage(play, attack, attack.damage - amount, f"less {amount:,} for {cause}")


def halve_damage(play: Play, attack: Attack, cause: str) -> Attack:
    """Halve the damage, rounding down."""
    return lower_damage(play, attack, attack.damage - attack.damage // 2, cause)


def has_damage(attack: Attack) -> bool:
    """Return whether there is damage to add to, even if the weapon's dice came to nothing."""
    return bool(attack.damage or (attack.weapon.deals_damage and not attack.is_rolled))


def modify_damage(target: Target, rule: ModifierRule, play: Play, attack: Attack) -> Attack:
    """Apply one module's modifiers. An attacker's bonuses count before armour, the rest after."""
    sheet = play.scene.sheets.get(attack.attacker if target is Target.DAMAGE else attack.target)
    if not (sheet and (has_damage(attack) if target is Target.DAMAGE else attack.damage)):
        return attack
    is_reducing = bool(attack.reached and attack.reached[0] is Stage.REDUCE)
    modifiers = list(rule(play.scene, sheet, attack))
    if target is Target.DAMAGE_TAKEN and are_secret(play.scene, modifiers):
        attack = replace(attack, is_secret=True)
    for label, amount, _ in modifiers:
        if amount < 0 and is_reducing:
            attack = lower_damage(play, attack, -amount, label)
        elif amount > 0 and is_reducing == (target is Target.DAMAGE_TAKEN):
            attack = raise_damage(play, attack, amount, label)
    return attack


def roll_damage(play: Play, attack: Attack) -> Attack:
    if not attack.is_rolled and attack.weapon.deals_damage:
        with thrown_for("Damage"):
            natural, first_die = throw_damage(play, attack.weapon)
        kept = "" if attack.weapon.dice else _KEPT.get(attack.weapon.damage, "")
        attack = replace(attack, natural=natural, damage=0, first_die=first_die)
        attack = tell_damage(play, attack, natural, f"rolled {natural:,}{kept}")
    return with_extra_d6(play, attack, "Backstab") if attack.backstab else attack


def apply_damage(play: Play, attack: Attack) -> Attack:
    told = [line.amount for line in play.lines if isinstance(line, _DamageLine)]
    if attack.natural and attack.damage != (told[-1] if told else attack.natural):
        play.say_result(f"{attack.damage:,} damage in all", to=attack.audience)
    if not (target := attack.victim(play.scene)):
        return attack
    lose_hp(play, target.character, attack.damage)
    return replace(attack, was_at=target.character.hp, was_up=is_standing(target))
