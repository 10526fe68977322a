"""What the moves of all techniques have in common."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any

from characters.rules.combat.aiming import can_act
from characters.rules.conditions import end_effect
from characters.rules.rows import Ability, Condition
from characters.rules.rulesets.stew.content import TECHNIQUES
from characters.rules.rulesets.stew.fighters import BRACED
from characters.rules.rulesets.stew.golden_core import dice_input, has_qi
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from sessions.engine.audience import Sight
from sessions.engine.inputs import Input
from sessions.engine.moves import Guard, InputsFor, Move, move
from sessions.engine.rolls import Origin

BY_SLUG = {each.slug: each for each in TECHNIQUES.rows}


def only_dice(scene: Scene, ability: Ability) -> Sequence[Input]:
    """Its text is at hand, to choose the dice by."""
    dice = dice_input(scene, ability)
    return [replace(dice, hint=f"{dice.hint} {ability.text}")]


def technique(
    slug: str,
    *,
    inputs: InputsFor = only_dice,
    guards: Sequence[Guard] = (),
    sight: Sight | None = Sight.EVERYONE,
) -> Callable[[Callable[..., None]], Move]:
    """A move on the ability with that slug, whose rule is handed the fighter's sheet.

    With no slug, it is the move for any technique that was written at the table.
    """

    def is_this_one(scene: Scene, ability: Ability) -> str | None:
        return None if ability.slug == slug else f"{ability.name} is not used that way."

    def declare(rule: Callable[..., None]) -> Move:
        @wraps(rule)
        def use(play: Play, ability: Ability, **choices: Any) -> None:
            play.title = f"uses {ability.name}"
            end_effect(play, play.scene.sheet_of(ability).key, BRACED)
            rule(play, play.scene.sheet_of(ability), **choices)

        return move(
            move_id(slug),
            BY_SLUG[slug].name if slug else "Use a technique",
            on=Ability,
            inputs=inputs,
            guards=[is_this_one, can_act, has_qi, *guards],
            sight=sight,
            button="Use it",
        )(use)

    return declare


def move_id(slug: str) -> str:
    return f"stew.{slug or 'own-technique'}"


def knows(sheet: Sheet, slug: str) -> bool:
    return any(each.slug == slug for each in sheet.all(Ability))


def left_by(slug: str, text: str, *, amount: int = 0, is_ours: bool = False) -> Condition:
    """The condition that a technique leaves, which has its name, and its slug for an effect."""
    learned = BY_SLUG[slug]
    origin = Origin.OURS if is_ours else learned.origin
    return Condition(name=learned.name, text=text, origin=origin, effect=slug, amount=amount)
