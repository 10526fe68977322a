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
    prompts = (
        each for each in scene.prompts if "attack" in each.carried and not each.answer_audience
    )
    return [(each, paused(each.carried["attack"])) for each in prompts]


def conclude(play: Play, cannot_wait: Callable[[str, Attack], bool]) -> None:
    """Finish waiting attacks with their default answers.

    `cannot_wait` chooses which, given the key of the character who was asked, and the attack.
    """
    title = play.title
    while due := [each for each in waiting(play.scene) if cannot_wait(each[0].subject, each[1])]:
        prompt, _ = due[0]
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
