"""Reveal: an entry that repeats a hidden one in the open, and makes the changes that it held."""

from contextlib import suppress
from typing import Any

from sessions import registry
from sessions.amendments.actions import Action
from sessions.amendments.standing import blank_play, call_again
from sessions.engine.bodies import Bodies, Body, Disclosure, Mark, Marking
from sessions.engine.changes import Op
from sessions.engine.play import Play
from sessions.engine.readings import REVEAL
from sessions.engine.refusals import Refusal
from sessions.engine.replays import AsLogged
from sessions.engine.secrets import bring_into_the_open, for_making_again, questions
from sessions.log import Desk, Ticket, writing
from sessions.models import Entry, Seat, new_key


def reveal(gm: Seat, target: Entry, token: str) -> Entry:
    """It joins the target's action, so that an undo of the target takes those changes back."""
    ticket = Ticket(token, [REVEAL, target.seq])
    with writing(gm) as desk:
        if earlier := desk.already_written(ticket):
            return earlier
        vet(target)
        _need_the_earlier_revealed(target)
        play = _taking_effect(desk, target)
        registry.save(desk.campaign, play.changes)
        markings = [Marking(target.seq, Mark.REVEALED)]
        bodies = Bodies(Body(move=REVEAL, title=f"reveals entry {target.seq}", markings=markings))
        for part, body in zip(target.parts, target.reading.bodies, strict=True):
            if body.meant_for:
                told = Disclosure(target.seq, target.seat.key, target.who, [part])
                bodies[body.meant_for].disclosure = told
        return desk.append(bodies.tell(play).parts(), ticket, action=target.action)


def vet(target: Entry) -> None:
    if not target.reading.can_be_revealed:
        raise Refusal(f"Entry {target.seq} is not hidden.")
    if marks := target.marks() - {Mark.PINNED}:
        raise Refusal(f"Entry {target.seq} has been {' and '.join(sorted(marks))}.")


def _need_the_earlier_revealed(target: Entry) -> None:
    """An answer's changes are made after those of the move that asked."""
    action = Action.of(target)
    for entry in action.entries if target.reading.held else ():
        is_waiting = entry.reading.held and action.marks[entry.seq] <= {Mark.PINNED}
        if entry.seq < target.seq and is_waiting:
            raise Refusal(f"Entry {target.seq} follows from entry {entry.seq}. Reveal that first.")


def _taking_effect(desk: Desk, target: Entry) -> Play[Any]:
    """The move is made again as it was rolled, so that every rule has its say on the present.

    If it cannot be, the entry is still revealed, and changes nothing.
    """
    scene, reading = registry.load_scene(desk.campaign), target.reading
    told = blank_play(desk, scene)
    still_asks = any(scene.find(each.key) for each in questions(reading.changes, Op.CREATE))
    if not (reading.held or still_asks):
        return told
    dice = AsLogged(reading)
    with suppress(Refusal):
        call = call_again(for_making_again(scene, reading.changes), target.seat.player, reading)
        play = call.resolve(dice, reading.inputs, action=target.action, new_key=new_key)
        if dice.has_matched:
            unrolled = (line for line in play.lines if not (line.dice or line.verdict))
            play.lines = [line for line in unrolled if line.text not in reading.said]
            bring_into_the_open(play, scene, reading.changes)
            return play
    # The reason is left out, since it might name what only the GM may know.
    told.say("Too much has changed since then, so this changes no sheet")
    return told
