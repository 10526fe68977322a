"""Attacks made otherwise than a weapon suggests, and the four kinds of damage from any cause."""

from collections.abc import Sequence
from typing import Any

from characters.rules.attacks import FISTS, Weapon
from characters.rules.combat.aiming import aim_inputs, attacks_at, can_act, can_close_in
from characters.rules.combat.stages import harm, strike
from characters.rules.items import Damage, Item
from characters.rules.rulesets.stew.approach import DEFENSE_OPTIONS, Approach, approach_inputs
from characters.rules.rulesets.stew.blows import Blow
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Choice, Input, Number, Option
from sessions.engine.moves import move
from sessions.engine.notation import parse

UNARMED, DEADLY = "fists", "deadly"

_DICE = {Damage.AWKWARD: "2d6kl1", Damage.ORDINARY: "1d6", Damage.DANGEROUS: "2d6kh1"}
_HOW_DEADLY = Number("deadliness", "How many d6", least=2, most=20, initial=2)
_KINDS = [
    *(Option(kind, kind.label) for kind in _DICE),
    Option(DEADLY, "Deadly: 2d6 or more", "For what nobody should survive.", [_HOW_DEADLY]),
]


def weapons(sheet: Sheet) -> dict[str, Weapon]:
    """Their fists, and whatever else is to hand, by key."""
    items = (item for item in sheet.all(Item) if item.quantity and item.damage is not Damage.NONE)
    return {UNARMED: FISTS} | {item.key: Weapon.of(item) for item in items}


def _attack_inputs(scene: Scene, character: Character) -> Sequence[Input]:
    sheet = scene.sheet_of(character)
    wielded = [Option(key, weapon.name) for key, weapon in weapons(sheet).items()]
    paired = Option("", "The one paired with the stat")
    return [
        *aim_inputs(scene, character),
        Choice("weapon", "With", options=[*wielded, *_KINDS]),
        *approach_inputs(sheet, "dexterity", "striking"),
        Choice("defense", "Against", options=[paired, *DEFENSE_OPTIONS], required=False),
    ]


@move(
    "stew.attack",
    "Attack another way",
    on=Character,
    inputs=_attack_inputs,
    guards=[can_act, can_close_in],
    sight=None,
    button="Attack",
    search_label="Attack",
)
def attack(
    play: Play, character: Character, *, weapon: str, defense: str, deadliness: int = 0, **aim: Any
) -> None:
    approach = Approach.chosen(aim.pop("stat"), aim.pop("skill"), aim.pop("also", None))
    wielded = weapons(play.scene.sheet_of(character)).get(weapon) or _improvised(weapon, deadliness)
    play.title = f"attacks with {wielded.name}, by {approach.named(play.scene.sheet_of(character))}"
    for each in attacks_at(character.key, wielded, **aim):
        strike(play, Blow.by(approach, defense).noted_on(each))


@move(
    "stew.hazard",
    "Roll damage taken",
    on=Character,
    inputs=[Choice("kind", "Damage", options=_KINDS, initial=Damage.ORDINARY.value)],
    allows_foes=True,
)
def suffer(play: Play, character: Character, *, kind: str, deadliness: int = 0) -> None:
    play.title = f"takes {kind} damage"
    dice = f"{deadliness}d6" if kind == DEADLY else _DICE[Damage(kind)]
    damage = parse(dice).roll(play.dice).total
    play.say(f"{damage} damage")
    harm(play, character, damage, "Damage")


def _improvised(kind: str, deadliness: int) -> Weapon:
    if kind == DEADLY:
        return Weapon("something deadly", dice=f"{deadliness}d6")
    return Weapon(f"something {kind}", Damage(kind))


MOVES = (attack, suffer)
