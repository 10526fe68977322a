"""The roll to hit, and what feats do in a fight."""

from collections.abc import Iterator, Sequence
from dataclasses import replace as with_changes
from typing import Any

from msgspec import convert, to_builtins
from msgspec.structs import replace

from characters.rules.attacks import FISTS, MODIFIER, Attack, Weapon
from characters.rules.combat.aiming import attack_each, foes_within_reach, why_not_act
from characters.rules.combat.damage import with_extra_d6
from characters.rules.combat.stages import report_hit
from characters.rules.conditions import conditions_with
from characters.rules.events import Event
from characters.rules.items import Damage
from characters.rules.modifiers import PROTECTION, About, Modifier, describe_modifiers
from characters.rules.roles import check
from characters.rules.rulesets.threeish import numbers
from characters.rules.rulesets.threeish.numbers import SpecialFeat
from characters.rules.scene import Play, Scene
from characters.rules.shared import d20, six_stats
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import is_out
from sessions.engine.inputs import Choice, Flag, Input, Option
from sessions.engine.moves import By, move

POWER = Flag("power", SpecialFeat.POWER_ATTACK.value, hint="Hand to hand: −2 to hit, +3 damage.")

_NOTE = "3eish"  # An attack keeps its natural d20 in its notes, under this key.
_CRITICAL = 19


def attack_form(scene: Scene, sheet: Sheet, asked: Sequence[Input]) -> list[Input]:
    power = with_changes(POWER, label=SpecialFeat.POWER_ATTACK.name_on(sheet))
    return [MODIFIER, *([power] if SpecialFeat.POWER_ATTACK.is_on(sheet) else []), *asked]


def _is_close(attack: Attack) -> bool:
    return not (attack.weapon.ranged or attack.role)


def _is_powered(attack: Attack) -> bool:
    return _is_close(attack) and bool(attack.asked.get(POWER.name))


def attacks_with(scene: Scene, attack: Attack) -> About:
    stat_id = numbers.attack_stat(scene.sheets[attack.attacker], attack.weapon)
    return About.stat(stat_id, six_stats.STAT_FOR)


def to_hit(play: Play, attack: Attack) -> Attack:
    sheet, victim = play.scene.sheets[attack.attacker], attack.victim(play.scene)
    if attack.weapon == FISTS and SpecialFeat.BRAWLER.is_on(sheet):
        attack = replace(attack, weapon=replace(FISTS, damage=Damage.ORDINARY))
    power = SpecialFeat.POWER_ATTACK.name_on(sheet)
    extras = [Modifier(power, -2 * _is_powered(attack)), Modifier("", attack.modifier)]
    extras += attack.bonuses(play.scene)
    bonus = numbers.attack_bonus(play.scene, sheet, attack.weapon).plus(extras)
    extra, typed = attack.against(play.scene, *PROTECTION), attack.armour or numbers.CONTEST_BASE
    dc = numbers.defence(victim).plus(extra).total if victim else typed
    verdict = check(play.dice, modifier=bonus.total, dc=dc)
    attack = attack.with_note(_NOTE, verdict.throw - bonus.total)
    working = d20.working(verdict, bonus, f"their Defence{describe_modifiers(extra)}")
    return report_hit(play, attack, verdict, working)


def damage_bonuses(scene: Scene, sheet: Sheet, attack: Attack) -> Iterator[Modifier]:
    if _is_powered(attack):
        yield Modifier(SpecialFeat.POWER_ATTACK.name_on(sheet), 3)
    if _is_close(attack) and conditions_with(sheet, numbers.RAGING):
        yield Modifier(SpecialFeat.RAGE.name_on(sheet), 2)


def add_damage_dice(play: Play, attack: Attack) -> Attack:
    sheet = play.scene.sheets[attack.attacker]
    if not (attack.damage or attack.weapon.deals_damage):
        return attack
    if attack.backstab and SpecialFeat.SNEAK_ATTACK.is_on(sheet):
        attack = with_extra_d6(play, attack, SpecialFeat.SNEAK_ATTACK.name_on(sheet))
    if attack.notes.get(_NOTE, 0) >= _CRITICAL and SpecialFeat.IMPROVED_CRITICAL.is_on(sheet):
        attack = with_extra_d6(play, attack, SpecialFeat.IMPROVED_CRITICAL.name_on(sheet))
    return attack


def roll_with_it(scene: Scene, sheet: Sheet, attack: Attack) -> list[Modifier]:
    return SpecialFeat.ROLL_WITH_IT.bonus(sheet, -1) if attack.damage > 1 else []


def improved_initiative(scene: Scene, sheet: Sheet, _: None) -> list[Modifier]:
    return SpecialFeat.IMPROVED_INITIATIVE.bonus(sheet, 4)


def _foes_of(scene: Scene, sheet: Sheet) -> list[Option]:
    return [Option(each.key, each.name) for each in foes_within_reach(scene, sheet)]


def offer_cleave(play: Play, attack: Attack) -> Attack:
    sheet, victim = play.scene.sheets.get(attack.attacker), attack.victim(play.scene)
    is_felled = victim and attack.was_at and is_out(victim)
    if not (sheet and is_felled and _is_close(attack) and SpecialFeat.CLEAVE.is_on(sheet)):
        return attack
    # An attack on several foes may have felled one that an earlier offer named.
    play.withdraw_prompts(sheet.character, cleave)
    if foes := _foes_of(play.scene, sheet):
        play.ask(
            f"{sheet.name} may cleave on into another foe within reach.",
            cleave,
            sheet.character,
            to_player=True,
            optional=True,
            carrying={"weapon": to_builtins(attack.weapon)},
            answers=[(foe.label, {"targets": [foe.value]}) for foe in foes],
        )
    return attack


@move(
    "3eish.cleave",
    "Cleave",
    by=By.ANSWER,
    inputs=lambda scene, who: [
        Choice("targets", "Foe", options=_foes_of(scene, scene.sheet_of(who)), most=1)
    ],
    guards=[why_not_act],
)
def cleave(play: Play, character: Character, *, weapon: dict[str, Any], **aim: Any) -> None:
    play.title = "cleaves"
    attack_each(play, character.key, convert(weapon, Weapon), **aim)


def withdraw_cleaves(play: Play, event: Event) -> None:
    for prompt in play.scene.prompts:
        if prompt.move == cleave.id:
            play.close(prompt)
