"""An attack that waits for an answer, and what becomes of it if the table moves on."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import convert, to_builtins
from msgspec.structs import replace

from characters.rules.attacks import Attack, strike
from characters.rules.events import Befell
from characters.rules.fights.records import Profile
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from sessions.engine.inputs import Choices
from sessions.engine.moves import Move
from sessions.engine.records import Prompt

# A player can read a prompt, so this stands in for the dice of a foe whose numbers are hidden.
_VEILED = "?"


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
    seats = play.scene.keepers(asked.character)
    attacker = play.scene.sheets.get(attack.attacker)
    if attacker and attacker.character.is_veiled and attack.weapon.dice:
        attack = _with_dice(attack, _VEILED)
    carried = {"attack": stored(attack, otherwise)}
    play.ask(question, answer, asked.character, seats=seats, carrying=carried, answers=answers)


def stored(attack: Attack, otherwise: Choices) -> dict[str, Any]:
    """Give the JSON that a question carries: the attack, and its default answer."""
    return {**to_builtins(attack), "otherwise": to_builtins(dict(otherwise))}


def paused(carried: Mapping[str, Any]) -> Attack:
    return convert(carried, Attack)


def resume(play: Play, attack: Attack) -> None:
    attacker = play.scene.sheets.get(attack.attacker)
    if attacker and attack.weapon.dice == _VEILED:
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


def waiting(scene: Scene) -> list[tuple[Prompt, Attack]]:
    """But for the hidden ones, since to finish one would give it away."""
    prompts = (each for each in scene.prompts if "attack" in each.carried and not each.veil)
    return [(each, paused(each.carried["attack"])) for each in prompts]


def conclude(play: Play, cannot_wait: Callable[[str, Attack], bool]) -> None:
    """Finish those that would be lost. `cannot_wait` is given who was asked, and the attack."""
    title = play.title
    while due := [each for each in waiting(play.scene) if cannot_wait(each[0].subject, each[1])]:
        prompt, _ = due[0]
        asked = play.scene.sheets[prompt.subject]
        play.close(prompt)
        play.say(f"{asked.name} has not answered, so the attack goes on")
        otherwise = prompt.carried["attack"]["otherwise"]
        play.scene.moves[prompt.move].rule(play, asked.character, **otherwise, **prompt.carried)
    play.title = title


def on_going(play: Play, event: Befell) -> None:
    """Whoever dies or retires holds up no blow that is meant for someone else."""
    key = event.character.key
    conclude(play, lambda asked, attack: asked == key != attack.target)
