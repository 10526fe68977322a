"""Reveal: an entry that repeats a hidden one in the open, and makes the changes that it held."""

from contextlib import suppress
from typing import Any

from sessions import registry
from sessions.amendments.actions import Action
from sessions.amendments.standing import bind_again, blank_play
from sessions.engine.log.bodies import Body, Disclosure, EntryBuilder, Mark, Marking
from sessions.engine.log.content import REVEAL
from sessions.engine.log.replays import AsLogged
from sessions.engine.log.secrets import bring_into_the_open, for_making_again, questions
from sessions.engine.play import Play
from sessions.engine.records import Op
from sessions.engine.refusals import Refusal
from sessions.log import IdempotencyKey, LockedLog, locked_log
from sessions.models import Entry, Seat, new_key


def reveal(gm: Seat, target: Entry, token: str) -> Entry:
    """It joins the target's action, so that an undo of the target takes those changes back."""
    idempotency_key = IdempotencyKey(token, [REVEAL, target.seq])
    with locked_log(gm) as log:
        if earlier := log.entry_for(idempotency_key):
            return earlier
        vet(target)
        _need_the_earlier_revealed(target)
        play = _taking_effect(log, target)
        registry.save(log.campaign, play.changes)
        markings = [Marking(target.seq, Mark.REVEALED)]
        bodies = EntryBuilder(
            Body(move=REVEAL, title=f"reveals entry {target.seq}", markings=markings)
        )
        for part, body in zip(target.parts, target.content.bodies, strict=True):
            if body.meant_for:
                told = Disclosure(target.seq, target.seat.key, target.who, [part])
                bodies[body.meant_for].disclosure = told
        return log.append(bodies.tell(play).parts(), idempotency_key, action=target.action)


def vet(target: Entry) -> None:
    if not target.content.can_be_revealed:
        raise Refusal(f"Entry {target.seq} is not hidden.")
    if marks := target.marks() - {Mark.PINNED}:
        raise Refusal(f"Entry {target.seq} has been {' and '.join(sorted(marks))}.")


def _need_the_earlier_revealed(target: Entry) -> None:
    """An answer's changes are made after those of the move that asked."""
    action = Action.of(target)
    for entry in action.entries if target.content.held else ():
        is_waiting = entry.content.held and action.marks[entry.seq] <= {Mark.PINNED}
        if entry.seq < target.seq and is_waiting:
            raise Refusal(f"Entry {target.seq} follows from entry {entry.seq}. Reveal that first.")


def _taking_effect(log: LockedLog, target: Entry) -> Play[Any]:
    """The move is made again as it was rolled, so that every rule has its say on the present.

    If it cannot be, the entry is still revealed, and changes nothing.
    """
    scene, content = registry.load_scene(log.campaign), target.content
    told = blank_play(log, scene)
    still_asks = any(scene.find(each.key) for each in questions(content.changes, Op.CREATE))
    if not (content.held or still_asks):
        return told
    dice = AsLogged(content)
    with suppress(Refusal):
        bound = bind_again(for_making_again(scene, content.changes), target.seat.player, content)
        play = bound.resolve(dice, content.inputs, action=target.action, new_key=new_key)
        if dice.has_matched:
            unrolled = (line for line in play.lines if not (line.dice or line.verdict))
            play.lines = [line for line in unrolled if line.text not in content.said]
            bring_into_the_open(play, scene, content.changes)
            return play
    # The reason is left out, since it might name what only the GM may know.
    told.say("Too much has changed since then, so this changes no sheet")
    return told
