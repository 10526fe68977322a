"""What several add-ons do with conditions: define them, give them, and reroll for them."""

from typing import Any

from characters.rules.attacks import Attack
from characters.rules.combat.stages import roll_to_hit
from characters.rules.conditions import conditions_with, end_effect, give_condition
from characters.rules.rows import Condition
from characters.rules.scene import Play
from characters.rules.sheet import Sheet
from sessions.engine.rolls import Origin


def define_condition(
    name: str, text: str = "", origin: Origin = Origin.POST, *, prefix: str = "", **fields: Any
) -> Condition:
    """Return a condition whose `effect`, which campaigns store, is the prefix and its name."""
    effect = prefix + name.lower().replace(" ", "-")
    return Condition(name=name, text=text, origin=origin, effect=effect, **fields)


def give_once(play: Play, sheet: Sheet, condition: Condition) -> None:
    """Give the condition, unless the sheet already has one with its effect."""
    if not conditions_with(sheet, condition.effect):
        give_condition(play, sheet.key, condition)


def renew(play: Play, key: str, condition: Condition, *, rounds: int = 0) -> None:
    """Give the condition, in place of any that has its effect."""
    end_effect(play, key, condition.effect)
    give_condition(play, key, condition, rounds=rounds)


def is_helpless(sheet: Sheet) -> bool:
    return any(each.helpless for each in sheet.all(Condition))


def reroll(
    play: Play, attack: Attack, hinders: list[Condition], helps: list[Condition]
) -> Attack | None:
    """Roll again for a hindered hit or a helped miss. Hindrance and help cancel out."""
    causes = hinders if attack.hit else helps
    if not causes or (hinders and helps):
        return attack
    play.say(f"{causes[0].name}: once more")
    return roll_to_hit(play, attack)
