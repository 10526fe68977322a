"""BIRG's attacks, armour and initiative, and recovering HP by sleep."""

from characters.rules.attacks import Attack, Weapon
from characters.rules.combat.damage import apply_armour
from characters.rules.combat.stages import report_hit
from characters.rules.events import Rested
from characters.rules.items import Damage
from characters.rules.modifiers import About, Modifier, Target, negated
from characters.rules.rows import Skill
from characters.rules.rulesets.birg import numbers
from characters.rules.rulesets.birg.numbers import Quality, trait_modifiers
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from characters.rules.vitality import regain_hp


def _skill_for(scene: Scene, attack: Attack) -> Skill:
    weapon = attack.weapon
    skill = "missiles" if weapon.ranged else "melee" if weapon.key else "brawling"
    own = numbers.skill_of(scene.sheets[attack.attacker], skill)
    return own or next(each for each in numbers.SKILLS.rows_in(scene) if each.id == skill)


def attacks_with(scene: Scene, attack: Attack) -> About:
    return numbers.about(_skill_for(scene, attack))


def to_hit(play: Play, attack: Attack) -> Attack:
    sheet, victim = play.scene.sheets[attack.attacker], attack.victim(play.scene)
    weapon = attack.weapon
    rated = numbers.rating(sheet, _skill_for(play.scene, attack)).plus(
        Modifier("", attack.modifier),
        *(trait_modifiers(sheet, Quality.TWO_HANDED) if _takes_both_hands(weapon) else ()),
        *(trait_modifiers(victim, Quality.EXPOSURE) if victim else ()),
        *attack.bonuses(play.scene),
        *negated(attack.against(play.scene, Target.DEFENCE)),
    )
    return report_hit(play, attack, *rated.roll(play.dice), uses_targets_numbers=False, best_face=1)


def _takes_both_hands(weapon: Weapon) -> bool:
    is_a_bow = weapon.ranged and "bow" in weapon.name.casefold()
    return is_a_bow or weapon.damage is Damage.DANGEROUS


def damage_bonuses(scene: Scene, sheet: Sheet, attack: Attack) -> list[Modifier]:
    is_close = not (attack.weapon.ranged or attack.role)
    return trait_modifiers(sheet, Quality.CLOSE_DAMAGE) if is_close and attack.damage else []


def subtract_armour(play: Play, attack: Attack) -> Attack:
    victim = attack.victim(play.scene)
    armour = numbers.total_armour(victim).total if victim else attack.armour
    return apply_armour(play, attack, armour)


def tiebreak(scene: Scene, sheet: Sheet) -> int:
    return sum(each.amount for each in scene.modifiers(sheet, Target.INITIATIVE))


def initiative_bonuses(scene: Scene, sheet: Sheet, _: None) -> list[Modifier]:
    return trait_modifiers(sheet, Quality.INITIATIVE)


def on_rest(play: Play, event: Rested) -> None:
    for label, amount, _ in trait_modifiers(play.scene.sheet_of(event.character), Quality.SLEEP):
        if event.is_night:
            play.say(f"{label} is worth {amount} HP more")
            regain_hp(play, event.character, amount)
