"""In a fight, the first goal of close combat or of firing missiles is an attack on some foe."""

from collections.abc import Sequence
from typing import Any

from characters.rules.attacks import FISTS, Weapon
from characters.rules.combat.aiming import foes_within_reach, strike_each
from characters.rules.items import Damage, Item
from characters.rules.rulesets.echo.situations import CLOSE_COMBAT, MISSILES, Situation
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from sessions.engine.inputs import Choice, Input, Option
from sessions.engine.refusals import Refusal

_TO_HAND = Weapon("Whatever is to hand", Damage.AWKWARD, ranged=True)


def foes_for(scene: Scene, sheet: Sheet, situation: Situation) -> list[Sheet]:
    return foes_within_reach(scene, sheet) if situation in (CLOSE_COMBAT, MISSILES) else []


def which_foe(scene: Scene, sheet: Sheet, situation: Situation) -> list[Input]:
    options = [Option(each.key, each.name) for each in foes_for(scene, sheet, situation)]
    label, first = f"{situation.goals[0]}: which?", [each.value for each in options[:1]]
    asked = Choice("targets", label, options=options, most=1, initial=first, required=False)
    return [asked] if options else []


def best_arm(sheet: Sheet, situation: Situation) -> Item | None:
    is_ranged = situation is MISSILES
    arms = [it for it in sheet.all(Item) if it.deals and it.quantity and it.ranged == is_ranged]
    return max(arms, key=lambda item: item.damage is Damage.DANGEROUS, default=None)


def attack(
    play: Play, sheet: Sheet, situation: Situation, *, targets: Sequence[str], **asked: Any
) -> None:
    if not targets:
        raise Refusal("Say which foe.", field="targets")
    arm, unarmed = best_arm(sheet, situation), _TO_HAND if situation is MISSILES else FISTS
    strike_each(play, sheet.key, Weapon.of(arm) if arm else unarmed, targets=targets, **asked)
