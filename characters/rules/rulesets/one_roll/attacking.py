"""Attacks, and the levels that improve them."""

from collections.abc import Iterator

from characters.rules.attacks import Attack
from characters.rules.combat.stages import report_hit
from characters.rules.modifiers import PROTECTION, Modifier, counting
from characters.rules.roles import check
from characters.rules.rulesets.one_roll import numbers, traits
from characters.rules.scene import Play, Scene
from characters.rules.shared.levels import Levels
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Number
from sessions.engine.text.wording import signed

UNDEFENDED = 10

FOES_ATTACK = Number("attack", "Attack", least=0, most=20, initial=0)
FOES_DEFENSE = Number("defense", "Defense", least=0, most=10, initial=0)
TARGETS_DEFENSE = Number("armour", "Target's defense", least=0, most=10, initial=0, required=False)


def to_hit(play: Play, attack: Attack) -> Attack:
    bonus = numbers.attack_bonus(play.scene, play.scene.sheets[attack.attacker])
    bonus = bonus.plus([Modifier("modifier", attack.modifier), *attack.bonuses(play.scene)])
    victim, extra = attack.victim(play.scene), attack.against(play.scene, *PROTECTION)
    defense = numbers.defense(play.scene, victim).plus(extra).total if victim else attack.armour
    dc = UNDEFENDED + defense
    verdict = check(play.dice, modifier=bonus.total, dc=dc)
    working = verdict.against(str(dc)) + (f" ({bonus})" if bonus.parts else "")
    return report_hit(play, attack, verdict, working + counting(extra))


def add_strength(scene: Scene, sheet: Sheet, attack: Attack) -> Iterator[Modifier]:
    """An attack that is made with a role is of the mind, and not physical."""
    if traits.has(sheet, traits.STRONG) and attack.damage and not attack.role:
        yield Modifier("Strong", 1)


def _improve(play: Play, character: Character) -> None:
    bonus = numbers.attack_bonus(play.scene, play.scene.sheet_of(character)).total
    play.say(f"Attacks are now at {signed(bonus)}")


LEVELS = Levels("one-roll", gain=_improve)
