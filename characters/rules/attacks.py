"""An attack passes through fixed stages, at each of which an add-on may alter it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from characters.rules.rows import Damage
from characters.rules.scene import Play
from sessions.engine.dice import Dice
from sessions.engine.inputs import Flag, Number
from sessions.engine.rolls import Outcome, Tone, Verdict, roll

MODIFIER = Number("modifier", "Modifier", least=-20, most=20, initial=0, required=False)
AIM = (Number("armour", "Target's armour", least=0, most=3, initial=0, required=False), MODIFIER)
BACKSTAB = Flag("backstab", "Backstab", hint="Adds a d6 to the damage.")

STEADY = Outcome("steady", Tone.PLAIN)
DRAINED = Outcome("drained", Tone.PLAIN)


class Stage(Enum):
    HIT = auto()
    DAMAGE = auto()
    REDUCE = auto()
    ABSORB = auto()
    APPLY = auto()
    AFTERMATH = auto()


@dataclass(frozen=True)
class Weapon:
    """`key` is that of the row being wielded, if there is one."""

    name: str
    damage: Damage
    ranged: bool = False
    key: str = ""


@dataclass(frozen=True)
class Attack:
    """`natural` is the weapon's own die, before anything is added to make `damage`."""

    attacker: str
    weapon: Weapon
    armour: int = 0
    modifier: int = 0
    backstab: bool = False
    hit: bool = False
    natural: int = 0
    damage: int = 0


StageRule = Callable[[Play, Attack], Attack]


def strike(play: Play, attack: Attack) -> Attack:
    """Run each stage: its own rule, then those of the modules. A miss ends after the first."""
    for stage in Stage:
        for stages in (_STAGES, *(module.stages for module in play.scene.rules.modules)):
            if rule := stages.get(stage):
                attack = rule(play, attack)
        if not attack.hit:
            break
    return attack


def with_extra_d6(play: Play, attack: Attack, cause: str) -> Attack:
    extra = play.dice.die(6)
    play.say(f"{cause}: {extra} more")
    return replace(attack, damage=attack.damage + extra)


@roll(
    "qi",
    Number("dice", "Qi dice", least=1, most=12, initial=2),
    outcomes=[STEADY, DRAINED],
    prices={"rerolls": "Dice drained"},
)
def qi(source: Dice, *, dice: int) -> Verdict:
    """Each 6 counts 5 and is thrown again."""
    faces, rerolls = source.exploding(dice, 6)
    total = faces - rerolls
    return Verdict(DRAINED if rerolls else STEADY, total, facts={"sum": total, "rerolls": rerolls})


def _hit(play: Play, attack: Attack) -> Attack:
    return replace(attack, hit=play.scene.rules.ruleset.to_hit(play, attack))


def _damage(play: Play, attack: Attack) -> Attack:
    damage = attack.weapon.damage
    count = 1 if damage is Damage.ORDINARY else 2
    natural = play.dice.kept(count, 6, keep=1, highest=damage is Damage.DANGEROUS)
    kept = {Damage.AWKWARD: "The lower: ", Damage.DANGEROUS: "The higher: "}.get(damage, "")
    play.say(f"{kept}{natural} damage")
    attack = replace(attack, natural=natural, damage=natural)
    return with_extra_d6(play, attack, "Backstab") if attack.backstab else attack


def _apply(play: Play, attack: Attack) -> Attack:
    if attack.damage != attack.natural:
        play.say(f"{attack.damage} damage in all")
    return attack


_STAGES: dict[Stage, StageRule] = {Stage.HIT: _hit, Stage.DAMAGE: _damage, Stage.APPLY: _apply}
