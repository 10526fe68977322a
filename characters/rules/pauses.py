"""An attack that waits for an answer, and what becomes of it if the table moves on."""

from collections.abc import Sequence
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from characters.rules.attacks import Attack
from characters.rules.combat.stages import strike
from characters.rules.rows import Profile
from characters.rules.scene import Play
from characters.rules.sheet import Sheet
from sessions.engine.inputs import Choices
from sessions.engine.moves import Move

# A player can read a prompt, so this stands in for the dice of a foe whose numbers are hidden.
_HIDDEN = "?"


def pause(
    play: Play,
    attack: Attack,
    question: str,
    answer: Move,
    asked: Sheet,
    answers: Sequence[tuple[str, Choices]] = (),
    *,
    otherwise: Choices,
) -> None:
    """`answer` is made on the asked character with `attack` as a keyword. It must `resume`.

    If the question cannot wait, it is answered with the choices in `otherwise`.
    """
    play.say(f"Waiting for {asked.name}")
    seats = play.scene.seats_of(asked.character)
    attacker = play.scene.sheets.get(attack.attacker)
    if attacker and attacker.character.is_hidden and attack.weapon.dice:
        attack = _with_dice(attack, _HIDDEN)
    carried = {"attack": stored(attack, otherwise)}
    play.ask(question, answer, asked.character, seats=seats, carrying=carried, answers=answers)


def stored(attack: Attack, otherwise: Choices) -> dict[str, Any]:
    """Give the JSON that a question carries: the attack, and its default answer."""
    return {**to_builtins(attack), "otherwise": to_builtins(dict(otherwise))}


def resume(play: Play, attack: Attack) -> None:
    attacker = play.scene.sheets.get(attack.attacker)
    if attacker and attack.weapon.dice == _HIDDEN:
        attack = _with_dice(attack, attacker.one(Profile).damage)
    if goes_on(play, attack):
        strike(play, attack)


def goes_on(play: Play, attack: Attack) -> bool:
    """If it cannot, the table is told so."""
    if not (can_go_on := attack.can_go_on(play.scene)):
        play.say("It comes to nothing, because one of the two has gone")
    return can_go_on


def _with_dice(attack: Attack, dice: str) -> Attack:
    return replace(attack, weapon=replace(attack.weapon, dice=dice))
