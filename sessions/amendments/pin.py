"""Pins, which keep a moment for the recap."""

from textwrap import shorten

from sessions.engine.audience import EVERYONE
from sessions.engine.log.bodies import Body, Mark, Marking
from sessions.engine.log.content import PIN
from sessions.engine.refusals import Refusal
from sessions.engine.table_moves import talk
from sessions.log import IdempotencyKey, locked_log
from sessions.models import Entry, Seat


def pin(seat: Seat, target: Entry, token: str, *, on: bool) -> Entry | None:
    """If someone else got there first, there is nothing to write."""
    idempotency_key = IdempotencyKey(token, [PIN, target.seq, on])
    with locked_log(seat) as log:
        if earlier := log.entry_for(idempotency_key):
            return earlier
        vet(target)
        if on == (Mark.PINNED in target.marks()):
            return None
        title = f"{'pins' if on else 'unpins'} entry {target.seq}: "
        body = Body(
            move=PIN,
            title=title + _gist(target),
            markings=[Marking(target.seq, Mark.PINNED, on)],
        )
        return log.append([body.part(EVERYONE)], idempotency_key)


def _gist(entry: Entry) -> str:
    words = entry.content.said if entry.content.move == talk.id else []
    return shorten(" ".join([entry.content.summary(entry.who), *words]), 140, placeholder="…")


def vet(target: Entry) -> None:
    if not target.parts[0].audience.everyone:
        raise Refusal("Pins are for everyone, so a hidden entry takes none. Pin its reveal.")
    if target.content.move == PIN:
        raise Refusal("A pin cannot be pinned.")
