"""An attack: the three questions, the bonuses, and a weapon's property."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from characters.rules.attacks import FISTS, MODIFIER, Attack
from characters.rules.combat.damage import soaked, with_extra_d6
from characters.rules.combat.stages import report_hit
from characters.rules.conditions import conditions_with
from characters.rules.items import Damage
from characters.rules.modifiers import Derived, Modifier, Target, negated
from characters.rules.rulesets.talent import earning, footing, holds, weapons
from characters.rules.rulesets.talent.content import FIGHTING
from characters.rules.rulesets.talent.weapons import UNARMED, Kind, Property, guard_of
from characters.rules.scene import Play, Scene
from characters.rules.shared.armour import armour
from characters.rules.shared.attempts import CLEAN, make_attempt
from characters.rules.sheet import Sheet
from characters.rules.vitality import is_down
from sessions.engine.inputs import Choice, Flag, Input, Option

# A blow that was rolled for notes the name of the property that it brings to bear, if any.
_NOTE = "talent"
# It also notes whether the throw that stands was clean.
_IS_CLEAN = "talent.clean"
_ON_A_CLEAN_HIT = (Property.DISARMS, Property.THROWS, Property.SKEWERS)
_PLAIN_D6 = ("d6", "1d6")
_ANSWERS = [Option("", "By the sheet"), Option("yes", "Yes"), Option("no", "No")]


def aim(scene: Scene, sheet: Sheet, asked: Sequence[Input]) -> Sequence[Input]:
    questions = {"talent": "Talent", "time": "Time: they are surprised", "tools": "Tools"}
    unseen = [Flag("unarmed", "They are unarmed"), Flag("reach", "You hold the advantage")]
    return [
        *(
            Choice(name, label, options=_ANSWERS, initial="", required=False, spread=True)
            for name, label in questions.items()
        ),
        Flag("close", "Hand to hand"),
        *([] if sheet.is_fighting else unseen),
        MODIFIER,
        *asked,
    ]


@dataclass(frozen=True)
class _Bout:
    attack: Attack
    attacker: Sheet
    kind: Kind
    target: Sheet | None
    guard: Kind | None

    @classmethod
    def of(cls, scene: Scene, attack: Attack) -> "_Bout":
        attacker, target = scene.sheets[attack.attacker], attack.victim(scene)
        kind = weapons.kind_of(attacker, attack.weapon)
        return cls(attack, attacker, kind, target, guard_of(scene, target) if target else None)

    @property
    def is_close(self) -> bool:
        is_gripped = self.target and footing.grips_between(self.attacker, self.target)
        return bool(self.kind is UNARMED or is_gripped or self.attack.asked.get("close"))

    @property
    def has(self) -> dict[str, bool]:
        is_fit = self.kind.close if self.is_close else self.kind.far
        talent = FIGHTING if self.is_close else self.kind.talent
        by_the_sheet = {
            "talent": weapons.is_talented(self.attacker, talent),
            "time": self.attack.backstab or bool(self.target and footing.is_off_guard(self.target)),
            "tools": is_fit and not conditions_with(self.attacker, footing.PINNED.effect),
        }
        said = {name: self.attack.asked.get(name) for name in by_the_sheet}
        return by_the_sheet | {name: answer == "yes" for name, answer in said.items() if answer}

    @property
    def bonus(self) -> Derived:
        asked = self.attack.asked
        is_unarmed = self.guard is UNARMED or asked.get("unarmed", False)
        return Derived().plus(
            [
                Modifier("against the unarmed", int(is_unarmed and self.kind is not UNARMED)),
                Modifier(
                    "advantage", int(self.advantage is self.attacker or asked.get("reach", 0))
                ),
                Modifier("", self.attack.modifier),
            ]
        )

    @property
    def advantage(self) -> Sheet | None:
        """Whoever holds it. A shot neither has it nor takes it."""
        if not (self.target and self.guard) or self.kind.is_ranged:
            return None
        ours, theirs = (self.attacker, self.kind.length), (self.target, self.guard.length)
        if footing.has_advantage(*ours, *theirs):
            return self.attacker
        return self.target if footing.has_advantage(*theirs, *ours) else None


def to_hit(play: Play, attack: Attack) -> Attack:
    bout = _Bout.of(play.scene, attack)
    extra = [*attack.bonuses(play.scene), *negated(attack.against(play.scene, Target.DEFENCE))]
    verdict, working = make_attempt(play.dice, bout.bonus.plus(extra), **bout.has)
    attack = report_hit(play, attack, verdict, working, uses_targets_numbers=False)
    return _bringing(attack, None).noting(_IS_CLEAN, verdict.outcome == CLEAN)


def on_hit(play: Play, attack: Attack) -> Attack | None:
    """What a success does. It waits for any rethrow, which may yet turn the hit into a miss."""
    if not attack.hit or (is_clean := attack.notes.get(_IS_CLEAN)) is None:
        return attack
    bout = _Bout.of(play.scene, attack)
    special = weapons.unlocked(bout.attacker, bout.kind)
    if is_clean:
        play.say("A clean success")
    if bout.target and bout.advantage is bout.target and (is_clean or special is Property.SEIZES):
        footing.put(play, footing.SEIZED, bout.attacker, bout.target)
    is_empty_handed = bout.kind is UNARMED and attack.weapon.dice in _PLAIN_D6
    if is_empty_handed or conditions_with(bout.attacker, weapons.DISARMED.effect):
        attack = replace(attack, weapon=FISTS)
    attack = _bringing(attack, None if special in _ON_A_CLEAN_HIT and not is_clean else special)
    return holds.grapple(play, attack, is_clean=is_clean) if bout.is_close else attack


def _bringing(attack: Attack, special: Property | None) -> Attack:
    if special is Property.MAULS and attack.weapon.dice in ("", *_PLAIN_D6):
        attack = replace(attack, weapon=replace(attack.weapon, damage=Damage.DANGEROUS, dice=""))
    return attack.noting(_NOTE, special.name if special else "")


def _brings(attack: Attack, special: Property) -> bool:
    return attack.notes.get(_NOTE) == special.name


def on_damage(play: Play, attack: Attack) -> Attack:
    is_skewered = _brings(attack, Property.SKEWERS)
    return with_extra_d6(play, attack, "A clean shot") if is_skewered else attack


def on_reduce(play: Play, attack: Attack) -> Attack:
    target = attack.victim(play.scene)
    if not target or _NOTE not in attack.notes or _brings(attack, Property.PIERCES):
        return attack
    return soaked(play, attack, armour(target).total)


def on_aftermath(play: Play, attack: Attack) -> Attack:
    attacker, target = play.scene.sheets.get(attack.attacker), attack.victim(play.scene)
    if not (attacker and target and _NOTE in attack.notes):
        return attack
    if is_down(target):
        is_armed = guard_of(play.scene, target) not in (UNARMED, weapons.CLAWS)
        if attack.was_at and target.is_foe and is_armed and not attacker.is_foe:
            earning.count_a_kill(play, attacker)
    elif _brings(attack, Property.DISARMS):
        footing.disarm(play, attacker, target)
    elif _brings(attack, Property.THROWS):
        footing.throw(play, attacker, target)
    return attack
