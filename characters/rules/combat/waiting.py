"""Attacks that are waiting for an answer, and finishing them when the fight moves on."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import convert

from characters.rules.attacks import Attack
from characters.rules.events import CharacterEvent
from characters.rules.scene import Play, Scene
from sessions.engine.records import Prompt


def paused(carried: Mapping[str, Any]) -> Attack:
    """Read an attack back from the JSON that a question carried."""
    return convert(carried, Attack)


def waiting(scene: Scene) -> list[tuple[Prompt, Attack]]:
    """Return the waiting attacks, except secret ones, because finishing one would reveal it."""
    prompts = (each for each in scene.prompts if not each.answer_audience)
    return [(it, paused(it.carried["attack"])) for it in prompts if "attack" in it.carried]


def conclude(play: Play, cannot_wait: Callable[[str, Attack], bool]) -> None:
    """Finish waiting attacks with their default answers.

    `cannot_wait` chooses which, given the key of the character who was asked, and the attack.
    """
    title = play.title
    while due := [it for it, attack in waiting(play.scene) if cannot_wait(it.subject, attack)]:
        prompt = due[0]
        asked = play.scene.sheets[prompt.subject]
        play.close(prompt)
        play.say(f"{asked.name} has not answered, so the attack goes on")
        otherwise = prompt.carried["attack"]["otherwise"]
        play.scene.moves[prompt.move].rule(play, asked.character, **otherwise, **prompt.carried)
    play.title = title


def on_departure(play: Play, event: CharacterEvent) -> None:
    """Finish the attacks on others that wait for an answer from someone who dies or retires."""
    key = event.character.key
    conclude(play, lambda asked, attack: asked == key != attack.target)
