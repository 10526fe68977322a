"""An attack passes through fixed stages, at each of which a module may alter it or ask."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from characters.rules import roles
from characters.rules.roles import Role
from characters.rules.rows import Damage
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import lose_hp
from sessions.engine.audience import GM_ONLY
from sessions.engine.notation import parse
from sessions.engine.rolls import Verdict


class Stage(Enum):
    """A miss goes from the first to `MISS`, and ends there. A hit skips that one."""

    HIT = auto()
    MISS = auto()
    DAMAGE = auto()
    REDUCE = auto()
    ABSORB = auto()
    APPLY = auto()
    AFTERMATH = auto()


class Weapon(Struct, frozen=True):
    """It deals `dice` if it has them, or else by its kind of `damage`, which may be none.

    `key` and `effect` are those of the row being wielded, if there is one.
    """

    name: str
    damage: Damage = Damage.NONE
    ranged: bool = False
    key: str = ""
    dice: str = ""
    effect: str = ""


class Attack(Struct, frozen=True):
    """With no `target`, it is against a foe with no sheet, who is `called` so and has `armour`.

    One with a `role` is made with that, and not with a weapon skill. `natural` is the weapon's own
    die, if it threw one; where a rule has settled the `damage` instead, it `is_rolled`. `was_at`
    is the target's HP as the damage landed. `notes` are for modules, each under its own id.
    """

    attacker: str
    weapon: Weapon
    target: str = ""
    called: str = ""
    role: Role | None = None
    armour: int = 0
    modifier: int = 0
    backstab: bool = False
    unreducible: bool = False
    hit: bool = False
    is_rolled: bool = False
    natural: int = 0
    damage: int = 0
    was_at: int = 0
    notes: dict[str, Any] = field(default_factory=dict)
    steps_taken: int = 0
    otherwise: dict[str, Any] = field(default_factory=dict)

    def noting(self, module: str, note: Any) -> "Attack":
        return replace(self, notes=self.notes | {module: note})

    def victim(self, scene: Scene) -> Sheet | None:
        return scene.sheets.get(self.target)

    def can_go_on(self, scene: Scene) -> bool:
        """Damage that is on its way lands even if the attacker has gone."""
        has_attacker = self.attacker in scene.sheets or self.steps_taken >= _steps_to_absorb(scene)
        return has_attacker and (not self.target or self.target in scene.sheets)


# It returns None if it has paused the attack with a question. See `pauses`.
StageRule = Callable[[Play, Attack], Attack | None]


def strike(play: Play, attack: Attack) -> Attack | None:
    """Run the steps that are left: for each stage its own rule, and then those of the modules."""
    for stage, rule in _steps(play.scene)[attack.steps_taken :]:
        if not attack.can_go_on(play.scene):
            return None
        attacker = attack.attacker if attack.attacker in play.scene.sheets else ""
        attack = replace(attack, attacker=attacker, steps_taken=attack.steps_taken + 1)
        if stage is Stage.HIT or (stage is Stage.MISS) != attack.hit:
            if (altered := rule(play, attack)) is None:
                return None
            attack = altered
    return attack


def aimed(play: Play, attack: Attack) -> Attack:
    """Only the roll to hit, for a rule that must see every hit first. `strike` does the rest."""
    return replace(_hit(play, attack), steps_taken=1)


def harm(play: Play, character: Character, amount: int, cause: str) -> None:
    """Damage with no attacker, such as a fall. It is not reduced, but can be absorbed."""
    blow = Attack("", Weapon(cause), character.key, hit=True, is_rolled=True, damage=amount)
    strike(play, replace(blow, steps_taken=_steps_to_absorb(play.scene)))


def report_hit(play: Play, attack: Attack, verdict: Verdict, working: str) -> Verdict:
    """For a ruleset's `to_hit`. The working is the GM's alone if it holds a foe's hidden number."""
    attacker, target = play.scene.sheets[attack.attacker], attack.victim(play.scene)
    name = target.name if target else attack.called
    at, word = name and f"{name}: ", "hit" if verdict.succeeded else "miss"
    told: dict[str, Any] = {"stake": "Hit", "unwelcome": attacker.is_foe}
    if any(sheet and sheet.character.is_veiled for sheet in (attacker, target)):
        play.report(verdict, working, to=GM_ONLY, public=at + word if at else word.title(), **told)
    else:
        play.report(verdict, f"{at}{working}: {word}", **told)
    return verdict


def by_role(play: Play, attack: Attack) -> Verdict:
    """For a ruleset with no rolls of its own for it: an attack of mind or will is a test."""
    assert attack.role
    score = roles.score(play.scene, play.scene.sheets[attack.attacker], attack.role)
    verdict = roles.role_test(play.dice, score=score + attack.modifier)
    return report_hit(play, attack, verdict, verdict.against(f"{attack.role} {verdict.target}"))


def with_extra_d6(play: Play, attack: Attack, cause: str) -> Attack:
    extra = play.dice.die(6)
    play.say(f"{cause}: {extra} more")
    return replace(attack, damage=attack.damage + extra)


def reduced(play: Play, attack: Attack, amount: int, cause: str) -> Attack:
    if attack.unreducible or not (amount := min(amount, attack.damage)):
        return attack
    play.say(f"{cause}: {amount} less")
    return replace(attack, damage=attack.damage - amount)


def _steps(scene: Scene) -> list[tuple[Stage, StageRule]]:
    everyone = (_STAGES, *(module.stages for module in scene.rules.modules))
    return [(stage, own[stage]) for stage in Stage for own in everyone if stage in own]


def _steps_to_absorb(scene: Scene) -> int:
    return sum(stage.value < Stage.ABSORB.value for stage, _ in _steps(scene))


def _hit(play: Play, attack: Attack) -> Attack:
    to_hit, sheet = play.scene.rules.ruleset.to_hit, play.scene.sheets[attack.attacker]
    verdict = roles.with_advantage(play, sheet, lambda: to_hit(play, attack))
    return replace(attack, hit=verdict.succeeded)


def _damage(play: Play, attack: Attack) -> Attack:
    damage = attack.weapon.damage
    if attack.is_rolled or not (attack.weapon.dice or damage is not Damage.NONE):
        natural = 0
    elif attack.weapon.dice:
        natural = max(0, min(parse(attack.weapon.dice).roll(play.dice).total, 9999))
        play.say(f"{natural} damage")
    else:
        count = 1 if damage is Damage.ORDINARY else 2
        natural = play.dice.kept(count, 6, keep=1, highest=damage is Damage.DANGEROUS)
        kept = {Damage.AWKWARD: "The lower: ", Damage.DANGEROUS: "The higher: "}.get(damage, "")
        play.say(f"{kept}{natural} damage")
    if not attack.is_rolled:
        attack = replace(attack, natural=natural, damage=natural)
    return with_extra_d6(play, attack, "Backstab") if attack.backstab else attack


def _apply(play: Play, attack: Attack) -> Attack:
    if attack.natural and attack.damage != attack.natural:
        play.say(f"{attack.damage} damage in all")
    if not (target := attack.victim(play.scene)):
        return attack
    lose_hp(play, target.character, attack.damage)
    return replace(attack, was_at=target.character.hp)


_STAGES: dict[Stage, StageRule] = {Stage.HIT: _hit, Stage.DAMAGE: _damage, Stage.APPLY: _apply}
