"""What a hidden move does at once, and what waits for its reveal.

A changed sheet would give the move away, so only its questions take effect. Each is answered
behind the same veil.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from msgspec import convert, structs

from sessions.engine.audience import Audience
from sessions.engine.play import Play, Scene
from sessions.engine.records import Change, LoggedChange, Op, Prompt
from sessions.engine.running.bound import BoundMove


def hold_back(bound: BoundMove, play: Play[Any], audience: Audience) -> list[Change]:
    """Take the changes that must wait out of the play, and return them."""
    if not bound.is_held(audience):
        return []
    made, held = [], []
    for change in play.changes:
        prompt = change.record
        if prompt == bound.question and change.op is Op.REMOVE:
            made.append(change)
        elif (
            isinstance(prompt, Prompt) and change.op is Op.CREATE and _can_ask(bound, play, prompt)
        ):
            seats = prompt.audience.within(audience).seats
            secret = structs.replace(prompt, seats=seats, answer_audience=audience)
            made.append(replace(change, record=secret, audience=secret.audience))
        else:
            held.append(change)
    play.changes = made
    return held


def _can_ask(bound: BoundMove, play: Play[Any], prompt: Prompt) -> bool:
    """A question about anyone else is theirs to answer, and would tell them of the move."""
    subject = bound.scene.find(prompt.subject)
    about = subject and bound.scene.actor(subject)
    return bool(about and about == play.actor and play.scene.find(prompt.key))


def questions(changes: Iterable[LoggedChange], op: Op) -> list[Prompt]:
    """Those that a hidden entry asked, or the one that it answered."""
    found = (each for each in changes if (each.kind, each.op) == (Prompt.kind, op))
    return [convert(each.record, Prompt) for each in found]


def for_making_again(scene: Scene, made: Sequence[LoggedChange]) -> Scene:
    """With the question that a hidden entry answered, and no other that is secret."""
    secret = [each for each in scene.prompts if each.answer_audience]
    for op, prompts in ((Op.REMOVE, secret), (Op.CREATE, questions(made, Op.REMOVE))):
        for prompt in prompts:
            scene = scene.after(Change(op, prompt, "", prompt.audience))
    return scene


def bring_into_the_open(play: Play[Any], scene: Scene, made: Sequence[LoggedChange]) -> None:
    """Leave out of a move that was made again what its hidden entry `made` already.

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
