"""An attack passes through fixed stages, at each of which a module may alter it or ask."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import partial
from operator import itemgetter
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from characters.rules import roles
from characters.rules.derived import Derived, Modifier
from characters.rules.effects import ADVANTAGE, having
from characters.rules.items import Damage, Item, stored_damage
from characters.rules.modifiers import Target, counting, negated
from characters.rules.roles import Role
from characters.rules.scene import ModifierRule, Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import lose_hp
from sessions.engine.audience import EVERYONE, GM_ONLY, Audience
from sessions.engine.dice import Die, thrown_for
from sessions.engine.notation import parse
from sessions.engine.rethrows import as_one_roll, would_throw
from sessions.engine.rolls import Tone, Verdict


class Stage(IntEnum):
    """A step of an attack. A miss ends at `MISS`, and a hit skips it.

    Waiting questions store these numbers.
    """

    # A rule may roll to hit again, or turn the result. The odds of hitting count this.
    REROLL = 0
    # The roll stands, whether it hit or missed.
    HIT = 1
    MISS = 2
    DAMAGE = 3
    REDUCE = 4
    # Something other than HP may take the damage.
    ABSORB = 5
    APPLY = 6
    AFTERMATH = 7


_CORE, _SECOND_CHANCES = "", "second chances"
# Where an attack that needs no roll to hit starts from.
PAST_THE_ROLL = (Stage.HIT, _SECOND_CHANCES)

_KEPT = {Damage.AWKWARD: "The lower: ", Damage.DANGEROUS: "The higher: "}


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

    @classmethod
    def of(cls, item: Item) -> "Weapon":
        return cls(item.name, item.damage, item.ranged, item.key, item.dice, item.effect)

    @property
    def deals_damage(self) -> bool:
        return bool(self.dice) or self.damage is not Damage.NONE


FISTS = Weapon("Fists", Damage.AWKWARD)


class Attack(Struct, frozen=True):
    """One attack on one target, as it stands so far. A waiting question stores it as JSON."""

    attacker: str
    weapon: Weapon
    # Empty for a foe with no sheet, whose `armour` the attacker gives.
    target: str = ""
    armour: int = 0
    # Set for an attack of mind or will, which uses no weapon skill.
    role: Role | None = None
    modifier: int = 0
    backstab: bool = False
    # The rest of what the attack's form asked, and `called`: the name of a foe with no sheet.
    asked: dict[str, Any] = field(default_factory=dict)

    hit: bool = False
    damage: int = 0
    # Whether a rule has settled the damage, so that the weapon throws none.
    is_rolled: bool = False
    # The total of the weapon's own dice, and the first of them.
    natural: int = 0
    first_die: Die | None = None
    unreducible: bool = False
    is_secret: bool = False
    # The target's HP just before the damage landed.
    was_at: int = 0

    # What modules remember between stages, each under its own id.
    notes: dict[str, Any] = field(default_factory=dict)
    # The last step that ran: its stage, and its module's id.
    reached: tuple[Stage, str] | None = None

    def noting(self, module: str, note: Any) -> "Attack":
        return replace(self, notes=self.notes | {module: note})

    @property
    def audience(self) -> Audience:
        """Who may hear of its damage, and of any amount that would give that away."""
        return GM_ONLY if self.is_secret else EVERYONE

    def victim(self, scene: Scene) -> Sheet | None:
        return scene.sheets.get(self.target)

    def bonuses(self, scene: Scene, skills: Sequence[str] = ()) -> list[Modifier]:
        """Collect the attacker's modifiers to a roll to hit that uses these skills."""
        sheet = scene.sheets[self.attacker]
        return [
            *(scene.modifiers(sheet, Target.ROLE, self.role) if self.role else ()),
            *(each for skill in skills for each in scene.modifiers(sheet, Target.SKILL, skill)),
            *scene.modifiers(sheet, Target.ATTACK, self),
        ]

    def against(self, scene: Scene, *targets: Target) -> list[Modifier]:
        """Collect the victim's modifiers on these targets, if there is a victim."""
        victim = self.victim(scene)
        return [it for target in targets if victim for it in scene.modifiers(victim, target)]

    def can_go_on(self, scene: Scene) -> bool:
        """Damage that is on its way lands even if the attacker has gone."""
        is_on_its_way = bool(self.reached and self.reached[0] >= Stage.ABSORB)
        return (is_on_its_way or self.attacker in scene.sheets) and not self.is_in_vain(scene)

    def is_in_vain(self, scene: Scene) -> bool:
        """Whether its target went away while it waited for an answer."""
        return bool(self.target) and self.target not in scene.sheets


# It returns None if it has paused the attack with a question. See `pauses`.
StageRule = Callable[[Play, Attack], Attack | None]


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
        return (ruleset.to_hit_by_role if attack.role else ruleset.to_hit)(play, attack)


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
    if any(sheet and sheet.character.is_veiled for sheet in told_of):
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


def throw_damage(play: Play, weapon: Weapon) -> tuple[int, Die | None]:
    """What the weapon's own dice come to, and the first of them. The caller tells of it."""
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


def soaked(play: Play, attack: Attack, armour: int) -> Attack:
    """Take the armour, with its modifiers, off the damage.

    If the armour is a foe's hidden number, the damage that is left is a secret too.
    """
    victim, extra = attack.victim(play.scene), attack.against(play.scene, Target.ARMOUR)
    armour, cause = max(0, armour + Derived().plus(extra).total), f"Armour{counting(extra)}"
    if not (victim and victim.character.is_veiled):
        return reduced(play, attack, armour, cause)
    if attack.unreducible or not (stopped := min(armour, attack.damage)):
        return reduced(play, attack, 0, "Armour")
    play.say("Armour takes its share")
    play.say(f"{cause}: {stopped} less", to=GM_ONLY)
    return replace(attack, damage=attack.damage - stopped, is_secret=True)


def reduced(play: Play, attack: Attack, amount: int, cause: str) -> Attack:
    """If nothing comes off, that is said only to report any dice thrown for the `amount`."""
    amount = 0 if attack.unreducible else min(amount, attack.damage)
    if amount or play.untold:
        play.say(f"{cause}: {amount or 'no'} less", to=attack.audience)
    return replace(attack, damage=attack.damage - amount)


def halved(play: Play, attack: Attack, cause: str) -> Attack:
    """Rounded down."""
    return reduced(play, attack, attack.damage - attack.damage // 2, cause)


def _steps_left(scene: Scene, attack: Attack) -> Iterator[tuple[Stage, str, StageRule]]:
    """Yield the steps after the one reached, by name, since add-ons may have been switched."""
    rules = scene.rules
    every_module = (rules.basics, rules.ruleset, *rules.shelf, *rules.fixtures)
    order = [*_OWN_STEPS, *(each.id for each in every_module)]
    assert attack.reached
    past = (attack.reached[0], order.index(attack.reached[1]))
    steps = [(stage, name, rule) for name, own in _OWN_STEPS.items() for stage, rule in own.items()]
    for module in rules.modules:
        steps += [
            (stage, module.id, partial(_modify_damage, target, module.modifiers[target]))
            for stage, target in _DAMAGE_STEPS
            if target in module.modifiers
        ]
        steps += [(stage, module.id, rule) for stage, rule in module.stages.items()]
    for stage, name, rule in sorted(steps, key=itemgetter(0)):
        if (stage, order.index(name)) > past:
            yield stage, name, rule


def _modify_damage(target: Target, rule: ModifierRule, play: Play, attack: Attack) -> Attack:
    """Apply one module's modifiers. An attacker's bonuses count before armour, the rest after."""
    sheet = play.scene.sheets.get(attack.attacker if target is Target.DAMAGE else attack.target)
    threw_damage = target is Target.DAMAGE and attack.weapon.deals_damage and not attack.is_rolled
    if not (sheet and (attack.damage or threw_damage)):
        return attack
    is_reducing = bool(attack.reached and attack.reached[0] is Stage.REDUCE)
    for label, amount, _ in rule(play.scene, sheet, attack):
        if amount < 0 and is_reducing:
            attack = reduced(play, attack, -amount, label)
        elif amount > 0 and is_reducing == (target is Target.DAMAGE_TAKEN):
            play.say(f"{label}: {amount} more", to=attack.audience)
            attack = replace(attack, damage=attack.damage + amount)
    return attack


def _hit(play: Play, attack: Attack) -> Attack | None:
    """The roll to hit and its rethrows, which share one chance of hitting."""
    attack = replace(attack, reached=(Stage.HIT, _CORE))
    has_advantage = bool(having(play.scene.sheets[attack.attacker], ADVANTAGE))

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


def _damage(play: Play, attack: Attack) -> Attack:
    if not attack.is_rolled and attack.weapon.deals_damage:
        with thrown_for("Damage"):
            natural, first_die = throw_damage(play, attack.weapon)
        kept = "" if attack.weapon.dice else _KEPT.get(attack.weapon.damage, "")
        play.say(f"{kept}{natural} damage")
        attack = replace(attack, natural=natural, damage=natural, first_die=first_die)
    return with_extra_d6(play, attack, "Backstab") if attack.backstab else attack


def _apply(play: Play, attack: Attack) -> Attack:
    if attack.natural and attack.damage != attack.natural:
        play.say(f"{attack.damage} damage in all", to=attack.audience)
    if not (target := attack.victim(play.scene)):
        return attack
    lose_hp(play, target.character, attack.damage)
    return replace(attack, was_at=target.character.hp)


_DAMAGE_STEPS = (
    (Stage.DAMAGE, Target.DAMAGE),
    (Stage.REDUCE, Target.DAMAGE),
    (Stage.REDUCE, Target.DAMAGE_TAKEN),
)
_OWN_STEPS: dict[str, Mapping[Stage, StageRule]] = {
    _CORE: {Stage.DAMAGE: _damage, Stage.APPLY: _apply},
    _SECOND_CHANCES: {Stage.HIT: _second_chances},
}
