"""The further attack that a result can offer, which lapses when the turn is over."""

from typing import Any

from msgspec import convert

from characters.rules.attacks import Weapon
from characters.rules.combat.aiming import attack_each, why_not_act, within_reach
from characters.rules.events import Event
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.inputs import Choice, Input, Option
from sessions.engine.moves import By, move


def _enemies(scene: Scene, sheet: Sheet) -> list[Option]:
    return [
        Option(it.key, it.name) for it in within_reach(scene, sheet) if it.is_foe != sheet.is_foe
    ]


def _inputs(scene: Scene, character: Character) -> list[Input]:
    return [Choice("targets", "Target", options=_enemies(scene, scene.sheet_of(character)), most=1)]


@move(
    "effects.attack-again",
    "Attack again",
    by=By.ANSWER,
    inputs=_inputs,
    guards=[why_not_act],
    allows_foes=True,
)
def attack_again(
    play: Play, character: Character, *, cause: str, weapon: dict[str, Any], **aim: Any
) -> None:
    play.title = f"attacks again, for {cause}"
    attack_each(play, character.key, convert(weapon, Weapon), **aim)


def offer_another_attack(play: Play, key: str, cause: str, weapon: dict[str, Any]) -> None:
    if not (sheet := play.scene.sheets.get(key)):
        return
    # An attack on several foes may have felled one that an earlier offer named.
    play.withdraw_prompts(sheet.character, attack_again)
    if enemies := _enemies(play.scene, sheet):
        play.ask(
            f"{cause}: {sheet.name} may attack again.",
            attack_again,
            sheet.character,
            to_player=True,
            optional=True,
            carrying={"cause": cause, "weapon": weapon},
            answers=[(enemy.label, {"targets": [enemy.value]}) for enemy in enemies],
        )


def withdraw_offers(play: Play, event: Event) -> None:
    for prompt in play.scene.prompts:
        if prompt.move == attack_again.id:
            play.close(prompt)
