"""Attacks, armour and initiative, and sleeping it off afterwards."""

from characters.rules.attacks import Attack, Weapon
from characters.rules.combat.damage import soaked
from characters.rules.combat.stages import report_hit
from characters.rules.events import Rested
from characters.rules.items import Damage
from characters.rules.modifiers import Modifier, Target, negated
from characters.rules.rulesets.birg import rolls
from characters.rules.rulesets.birg.content import SKILLS, Effect, effects_on
from characters.rules.rulesets.birg.numbers import footing, protection, skill_of
from characters.rules.rulesets.birg.tasks import working
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from characters.rules.vitality import regain_hp


def to_hit(play: Play, attack: Attack) -> Attack:
    sheet, victim = play.scene.sheets[attack.attacker], attack.victim(play.scene)
    weapon = attack.weapon
    skill = "missiles" if weapon.ranged else "melee" if weapon.key else "brawling"
    listed = next(each for each in SKILLS.rows_in(play.scene) if each.id == skill)
    tried = footing(sheet, skill_of(sheet, skill) or listed).plus(
        Modifier("", attack.modifier),
        *(effects_on(sheet, Effect.TWO_HANDED) if _takes_both_hands(weapon) else ()),
        *(effects_on(victim, Effect.EXPOSURE) if victim else ()),
        *attack.bonuses(play.scene, [skill]),
        *negated(attack.against(play.scene, Target.DEFENCE)),
    )
    verdict = rolls.task(play.dice, attribute=tried.target.total, skilled=tried.skilled)
    return report_hit(play, attack, verdict, working(verdict, tried), uses_targets_numbers=False)


def _takes_both_hands(weapon: Weapon) -> bool:
    is_a_bow = weapon.ranged and "bow" in weapon.name.casefold()
    return is_a_bow or weapon.damage is Damage.DANGEROUS


def hit_harder(scene: Scene, sheet: Sheet, attack: Attack) -> list[Modifier]:
    is_close = not (attack.weapon.ranged or attack.role)
    return effects_on(sheet, Effect.CLOSE_DAMAGE) if is_close and attack.damage else []


def take_off_armour(play: Play, attack: Attack) -> Attack:
    victim = attack.victim(play.scene)
    return soaked(play, attack, protection(victim).total if victim else attack.armour)


def quickness(scene: Scene, sheet: Sheet) -> int:
    return sum(each.amount for each in scene.modifiers(sheet, Target.INITIATIVE))


def initiative_bonuses(scene: Scene, sheet: Sheet, _: None) -> list[Modifier]:
    return effects_on(sheet, Effect.INITIATIVE)


def on_rest(play: Play, event: Rested) -> None:
    for label, amount, _ in effects_on(play.scene.sheet_of(event.character), Effect.SLEEP):
        if event.is_night:
            play.say(f"{label}: {amount} more")
            regain_hp(play, event.character, amount)
