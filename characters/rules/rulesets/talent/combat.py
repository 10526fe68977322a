"""An attack: its talent, time and tools, its bonuses, and its weapon's property."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from characters.rules.attacks import FISTS, MODIFIER, Attack
from characters.rules.combat.damage import apply_armour, with_extra_d6
from characters.rules.combat.stages import report_hit
from characters.rules.conditions import conditions_with
from characters.rules.items import Damage
from characters.rules.modifiers import Modifier, Sum, Target, negated
from characters.rules.rulesets.talent import holds, moves, numbers
from characters.rules.rulesets.talent.numbers import CLAWS, UNARMED, Property, longest_weapon
from characters.rules.scene import Play, Scene
from characters.rules.shared.armour import armour
from characters.rules.shared.rolls import CLEAN, make_attempt
from characters.rules.sheet import Sheet
from characters.rules.vitality import is_down
from sessions.engine.inputs import Choice, Flag, Input, Option

# An attack that was rolled to hit has two notes: the name of the weapon's property that applies,
# if any, and whether its final roll was clean.
_NOTE, _IS_CLEAN = "talent", "talent.clean"
_ON_A_CLEAN_HIT = (Property.DISARMS, Property.THROWS, Property.SKEWERS)
_PLAIN_D6 = ("d6", "1d6")
_ANSWERS = [Option("", "By the sheet"), Option("yes", "Yes"), Option("no", "No")]


def attack_form(scene: Scene, sheet: Sheet, asked: Sequence[Input]) -> list[Input]:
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
class _Matchup:
    """An attack, with the two fighters and their kinds of weapon."""

    attack: Attack
    attacker: Sheet
    kind: numbers.WeaponKind
    target: Sheet | None
    target_kind: numbers.WeaponKind | None

    @classmethod
    def of(cls, scene: Scene, attack: Attack) -> "_Matchup":
        attacker, target = scene.sheets[attack.attacker], attack.victim(scene)
        kind = numbers.kind_of(attacker, attack.weapon)
        target_kind = longest_weapon(scene, target) if target else None
        return cls(attack, attacker, kind, target, target_kind)

    @property
    def is_close(self) -> bool:
        is_gripped = self.target and holds.grips_between(self.attacker, self.target)
        return bool(self.kind is UNARMED or is_gripped or self.attack.asked.get("close"))

    @property
    def answers(self) -> dict[str, bool]:
        """Return whether there is talent, time and tools. The form overrides the sheets."""
        is_fit = self.kind.close if self.is_close else self.kind.far
        talent = numbers.FIGHTING if self.is_close else self.kind.talent
        defaults = {
            "talent": numbers.is_talented(self.attacker, talent),
            "time": self.attack.backstab or bool(self.target and holds.is_off_guard(self.target)),
            "tools": is_fit and not conditions_with(self.attacker, holds.PINNED.effect),
        }
        said = {name: self.attack.asked.get(name) for name in defaults}
        return defaults | {name: answer == "yes" for name, answer in said.items() if answer}

    @property
    def bonus(self) -> Sum:
        asked = self.attack.asked
        is_unarmed = self.target_kind is UNARMED or asked.get("unarmed", False)
        has_advantage = self.advantage is self.attacker or asked.get("reach", False)
        parts = [
            Modifier("against the unarmed", int(is_unarmed and self.kind is not UNARMED)),
            Modifier("advantage", int(has_advantage)),
            Modifier("", self.attack.modifier),
        ]
        return Sum().plus(parts)

    @property
    def advantage(self) -> Sheet | None:
        """Return whoever has the advantage of reach. Nobody does in a ranged attack."""
        if not (self.target and self.target_kind) or self.kind.is_ranged:
            return None
        ours, theirs = (self.attacker, self.kind.length), (self.target, self.target_kind.length)
        if holds.has_advantage(*ours, *theirs):
            return self.attacker
        return self.target if holds.has_advantage(*theirs, *ours) else None


def to_hit(play: Play, attack: Attack) -> Attack:
    matchup = _Matchup.of(play.scene, attack)
    extra = [*attack.bonuses(play.scene), *negated(attack.against(play.scene, Target.DEFENCE))]
    verdict, working = make_attempt(play.dice, matchup.bonus.plus(extra), **matchup.answers)
    attack = report_hit(play, attack, verdict, working, uses_targets_numbers=False)
    return _with_property(attack, None).with_note(_IS_CLEAN, verdict.outcome == CLEAN)


def apply_success(play: Play, attack: Attack) -> Attack | None:
    """Apply a success. This follows any reroll, which could have turned it into a miss."""
    if not attack.hit or (is_clean := attack.notes.get(_IS_CLEAN)) is None:
        return attack
    matchup = _Matchup.of(play.scene, attack)
    special = numbers.unlocked_property(matchup.attacker, matchup.kind)
    if is_clean:
        play.say("A clean success")
    can_seize = is_clean or special is Property.SEIZES
    if matchup.target and matchup.advantage is matchup.target and can_seize:
        holds.apply_state(play, holds.SEIZED, matchup.attacker, matchup.target)
    is_empty_handed = matchup.kind is UNARMED and attack.weapon.dice in _PLAIN_D6
    if is_empty_handed or conditions_with(matchup.attacker, numbers.DISARMED.effect):
        attack = replace(attack, weapon=FISTS)
    applies = is_clean or special not in _ON_A_CLEAN_HIT
    attack = _with_property(attack, special if applies else None)
    return holds.grapple(play, attack, is_clean=is_clean) if matchup.is_close else attack


def _with_property(attack: Attack, special: Property | None) -> Attack:
    if special is Property.MAULS and attack.weapon.dice in ("", *_PLAIN_D6):
        attack = replace(attack, weapon=replace(attack.weapon, damage=Damage.DANGEROUS, dice=""))
    return attack.with_note(_NOTE, special.name if special else "")


def _has_property(attack: Attack, special: Property) -> bool:
    return attack.notes.get(_NOTE) == special.name


def skewer(play: Play, attack: Attack) -> Attack:
    is_skewered = _has_property(attack, Property.SKEWERS)
    return with_extra_d6(play, attack, "a clean shot") if is_skewered else attack


def subtract_armour(play: Play, attack: Attack) -> Attack:
    target = attack.victim(play.scene)
    if not target or _NOTE not in attack.notes or _has_property(attack, Property.PIERCES):
        return attack
    return apply_armour(play, attack, armour(target).total)


def finish_attack(play: Play, attack: Attack) -> Attack:
    """Count a kill towards the fighting talent, or else disarm or throw the target."""
    attacker, target = play.scene.sheets.get(attack.attacker), attack.victim(play.scene)
    if not (attacker and target and _NOTE in attack.notes):
        return attack
    if is_down(target):
        is_armed = longest_weapon(play.scene, target) not in (UNARMED, CLAWS)
        if attack.was_at and target.is_foe and is_armed and not attacker.is_foe:
            moves.count_a_kill(play, attacker)
    elif _has_property(attack, Property.DISARMS):
        holds.disarm(play, attacker, target)
    elif _has_property(attack, Property.THROWS):
        holds.throw(play, attacker, target)
    return attack
