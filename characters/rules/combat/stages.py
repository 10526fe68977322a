"""An attack passes through fixed stages, at each of which a module may alter it or pause it."""

from collections.abc import Iterator, Mapping
from functools import partial
from operator import itemgetter
from typing import Any

from msgspec.structs import replace

from characters.rules import roles
from characters.rules.attacks import Attack, Stage, StageRule, Weapon
from characters.rules.combat.damage import apply_damage, modify_damage, roll_damage
from characters.rules.conditions import ADVANTAGE, conditions_with
from characters.rules.modifiers import Derived, Modifier, Role, Target, negated
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character
from sessions.engine.audience import GM_ONLY
from sessions.engine.dice import thrown_for
from sessions.engine.rolls import Tone, Verdict
from sessions.engine.running.rethrows import as_one_roll, would_throw

_CORE, _SECOND_CHANCES = "", "second chances"
# Where an attack that needs no roll to hit starts from.
PAST_THE_ROLL = (Stage.HIT, _SECOND_CHANCES)


def strike(play: Play, attack: Attack) -> Attack | None:
    """Run the steps that are left: for each stage its own rule, and then those of the modules."""
    if attack.reached is None:
        rolled = _hit(play, attack) if attack.can_go_on(play.scene) else None
        return rolled and strike(play, rolled)
    for stage, module, rule in _steps_left(play.scene, attack):
        if not attack.can_go_on(play.scene):
            return None
        attacker = attack.attacker if attack.attacker in play.scene.sheets else ""
        attack = replace(attack, attacker=attacker, reached=(stage, module))
        if stage is Stage.HIT or (stage is Stage.MISS) != attack.hit:
            if (altered := rule(play, attack)) is None:
                return None
            attack = altered
    return attack


def aimed(play: Play, attack: Attack) -> Attack:
    """Only the roll to hit, for a rule that must see every hit first. `strike` does the rest."""
    rolled = _hit(play, attack)
    assert rolled, "Only a weapon's roll to hit may wait for an answer."
    return rolled


def roll_to_hit(play: Play, attack: Attack) -> Attack | None:
    """Once, by the ruleset."""
    ruleset, target = play.scene.rules.ruleset, attack.victim(play.scene)
    with thrown_for(f"The attack on {target.name}" if target else "The attack"):
        is_a_test = attack.role and not ruleset.to_hit_takes_roles
        return by_role(play, attack) if is_a_test else ruleset.to_hit(play, attack)


def harm(play: Play, character: Character, amount: int, cause: str) -> None:
    """Damage with no attacker, such as a fall. It is not reduced, but can be absorbed."""
    blow = Attack("", Weapon(cause), character.key, hit=True, is_rolled=True, damage=amount)
    strike(play, replace(blow, reached=(Stage.ABSORB, _CORE)))


def report_hit(
    play: Play,
    attack: Attack,
    verdict: Verdict,
    working: str,
    *,
    is_save: bool = False,
    uses_targets_numbers: bool = True,
) -> Attack:
    """For a ruleset's `to_hit`. The working is the GM's alone if it holds a foe's hidden number.

    Any good outcome hits, unless the roll `is_save`, which the target makes in order to be missed.
    """
    hit = (verdict.outcome.tone is Tone.GOOD) != is_save
    attacker, target = play.scene.sheets[attack.attacker], attack.victim(play.scene)
    name = target.name if target else attack.asked.get("called", "")
    at, word = name and f"{name}: ", "hit" if hit else "miss"
    told: dict[str, Any] = {
        "stake": "Miss" if is_save else "Hit",
        "unwelcome": attacker.is_foe != is_save,
    }
    told_of = (attacker, target if uses_targets_numbers else None)
    if any(sheet and sheet.character.is_hidden for sheet in told_of):
        play.report(verdict, working, to=GM_ONLY, public=at + word if at else word.title(), **told)
    else:
        play.report(verdict, f"{at}{working}: {word}", **told)
    return replace(attack, hit=hit)


def by_role(play: Play, attack: Attack) -> Attack:
    """An attack of mind or will, in a ruleset with no roll of its own for that, is a test.

    The target's awareness modifier, and each of its levels after the first, make it harder.
    """
    assert attack.role
    scene = play.scene
    score = roles.score(scene, scene.sheets[attack.attacker], attack.role)
    parts = [Modifier("", attack.modifier), *attack.bonuses(scene)]
    if victim := attack.victim(scene):
        parts += [
            Modifier("their awareness", -roles.modifier(scene, victim, Role.AWARENESS)),
            Modifier("their level", -max(0, roles.levels(scene, victim) - 1)),
            *negated(attack.against(scene, Target.DEFENCE)),
        ]
    target = Derived((Modifier(attack.role, score),)).plus(parts)
    verdict = roles.role_test(play.dice, score=target.total)
    return report_hit(play, attack, verdict, verdict.against(target.spelt_out))


def _steps_left(scene: Scene, attack: Attack) -> Iterator[tuple[Stage, str, StageRule]]:
    """Yield the steps after the one reached, by name, since add-ons may have been switched."""
    rules = scene.rules
    every_module = (rules.basics, rules.ruleset, *rules.all_addons, *rules.always_on)
    order = [*_OWN_STEPS, *(each.id for each in every_module)]
    assert attack.reached
    past = (attack.reached[0], order.index(attack.reached[1]))
    steps = [(stage, name, rule) for name, own in _OWN_STEPS.items() for stage, rule in own.items()]
    for module in rules.modules:
        steps += [
            (stage, module.id, partial(modify_damage, target, module.modifiers[target]))
            for stage, target in _DAMAGE_STEPS
            if target in module.modifiers
        ]
        steps += [(stage, module.id, rule) for stage, rule in module.stages.items()]
    for stage, name, rule in sorted(steps, key=itemgetter(0)):
        if (stage, order.index(name)) > past:
            yield stage, name, rule


def _hit(play: Play, attack: Attack) -> Attack | None:
    """The roll to hit and its rethrows, which share one chance of hitting."""
    attack = replace(attack, reached=(Stage.HIT, _CORE))
    has_advantage = bool(conditions_with(play.scene.sheets[attack.attacker], ADVANTAGE))

    def throws(play: Play) -> Attack | None:
        rolled = roll_to_hit(play, attack)
        if rolled and not rolled.hit and has_advantage:
            play.say(roles.ONCE_MORE)
            rolled = roll_to_hit(play, attack)
        return rolled and _second_chances(play, replace(rolled, reached=PAST_THE_ROLL))

    def has_second_chance(hit: bool) -> bool:
        return would_throw(play, partial(_second_chances, attack=replace(attack, hit=hit)))

    if has_advantage or has_second_chance(hit=False) or has_second_chance(hit=True):
        return as_one_roll(play, throws)
    return throws(play)


def _second_chances(play: Play, attack: Attack) -> Attack | None:
    """Run `Stage.REROLL`, within the roll to hit or, if that waited for an answer, after it."""
    for module in play.scene.rules.modules:
        if rule := module.stages.get(Stage.REROLL):
            if (altered := rule(play, attack)) is None:
                return None
            attack = altered
    return attack


_DAMAGE_STEPS = (
    (Stage.DAMAGE, Target.DAMAGE),
    (Stage.REDUCE, Target.DAMAGE),
    (Stage.REDUCE, Target.DAMAGE_TAKEN),
)
_OWN_STEPS: dict[str, Mapping[Stage, StageRule]] = {
    _CORE: {Stage.DAMAGE: roll_damage, Stage.APPLY: apply_damage},
    _SECOND_CHANCES: {Stage.HIT: _second_chances},
}
