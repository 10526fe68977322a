"""Hidden moves: what takes effect at once, and what waits for the reveal."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from msgspec import convert, structs

from sessions.engine.audience import Audience
from sessions.engine.play import Play, Scene
from sessions.engine.records import Change, LoggedChange, Op, Prompt
from sessions.engine.running.bound import BoundMove


def hold_back(bound: BoundMove, play: Play[Any], audience: Audience) -> list[Change]:
    """Take the changes that must wait for a reveal out of the play, and return them.

    A changed sheet would give a hidden move away, so only its questions take effect at once. Their
    answers are hidden in the same way.
    """
    if not bound.is_held(audience):
        return []
    made, held = [], []
    for change in play.changes:
        prompt = change.record
        is_new = change.op is Op.CREATE
        if prompt == bound.question and change.op is Op.REMOVE:
            made.append(change)
        elif is_new and isinstance(prompt, Prompt) and _can_ask(bound, play, prompt):
            seats = prompt.audience.within(audience).seats
            secret = structs.replace(prompt, seats=seats, answer_audience=audience)
            made.append(replace(change, record=secret, audience=secret.audience))
        else:
            held.append(change)
    play.changes = made
    return held


def _can_ask(bound: BoundMove, play: Play[Any], prompt: Prompt) -> bool:
    """Return whether a prompt is about the actor. Any other would tell someone of the move."""
    subject = bound.scene.find(prompt.subject)
    about = subject and bound.scene.actor(subject)
    return bool(about and about == play.actor and play.scene.find(prompt.key))


def questions(changes: Iterable[LoggedChange], op: Op) -> list[Prompt]:
    """Return the prompts that the changes create (asked) or remove (answered)."""
    found = (each for each in changes if (each.kind, each.op) == (Prompt.kind, op))
    return [convert(each.record, Prompt) for each in found]


def for_making_again(scene: Scene, made: Sequence[LoggedChange]) -> Scene:
    """Return the scene with the prompt that a hidden entry answered, and no other secret one."""
    secret = [each for each in scene.prompts if each.answer_audience]
    for op, prompts in ((Op.REMOVE, secret), (Op.CREATE, questions(made, Op.REMOVE))):
        for prompt in prompts:
            scene = scene.after(Change(op, prompt, "", prompt.audience))
    return scene


def bring_into_the_open(play: Play[Any], scene: Scene, made: Sequence[LoggedChange]) -> None:
    """Remove from a replayed move the changes that its hidden entry has `made` already.

    A question that is still waiting in the `scene` is asked again, in the open.
    """
    done = {each.key for each in questions(made, Op.REMOVE)}
    unpaired = list(play.changes)
    for secret in questions(made, Op.CREATE):
        again = next((each for each in unpaired if _asks(each, secret)), None)
        unpaired = [each for each in unpaired if each is not again]
        if scene.find(secret.key):
            play.changes.append(Change(Op.REMOVE, secret, "", secret.audience))
        elif again:
            done.add(again.record.key)
    play.changes = [each for each in play.changes if each.record.key not in done]


def _asks(change: Change, like: Prompt) -> bool:
    prompt = change.record
    if not (isinstance(prompt, Prompt) and change.op is Op.CREATE):
        return False
    return (prompt.move, prompt.subject) == (like.move, like.subject)
