"""Attacks, and the levels that improve them."""

from msgspec.structs import replace

from characters.rules.attacks import Attack, report_hit
from characters.rules.derived import Modifier
from characters.rules.levels import Levels
from characters.rules.roles import check
from characters.rules.rulesets.one_roll import numbers, traits
from characters.rules.scene import Play
from characters.rules.sheet import Character
from sessions.engine.inputs import Number
from sessions.engine.wording import signed

UNDEFENDED = 10

FOES_ATTACK = Number("attack", "Attack", least=0, most=20, initial=0)
FOES_DEFENSE = Number("defense", "Defense", least=0, most=10, initial=0)
TARGETS_DEFENSE = Number("armour", "Target's defense", least=0, most=10, initial=0, required=False)


def to_hit(play: Play, attack: Attack) -> Attack:
    bonus = numbers.attack_bonus(play.scene.sheets[attack.attacker])
    bonus = bonus.plus([Modifier("modifier", attack.modifier)])
    victim = attack.victim(play.scene)
    dc = UNDEFENDED + (numbers.defense(victim).total if victim else attack.armour)
    verdict = check(play.dice, modifier=bonus.total, dc=dc)
    working = verdict.against(str(dc)) + (f" ({bonus})" if bonus.parts else "")
    return report_hit(play, attack, verdict, working)


def add_strength(play: Play, attack: Attack) -> Attack:
    """An attack that is made with a role is of the mind, and not physical."""
    is_strong = traits.has(play.scene.sheets[attack.attacker], traits.STRONG)
    if not (is_strong and attack.damage) or attack.role:
        return attack
    play.say("Strong: 1 more")
    return replace(attack, damage=attack.damage + 1)


def _improve(play: Play, character: Character) -> None:
    bonus = numbers.attack_bonus(play.scene.sheet_of(character)).total
    play.say(f"Attacks are now at {signed(bonus)}")


LEVELS = Levels("one-roll", gain=_improve)
