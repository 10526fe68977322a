"""Reading the log for all of a campaign's streams at once."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from django.contrib.sessions.models import Session

from sessions.engine.entries import digest
from sessions.history.rendering import render_entry
from sessions.models import BATCH, Seat
from sessions.storage import lookups
from sessions.storage.scans import batches

PING = b"event: ping\ndata:\n\n"
GONE = b"event: gone\ndata:\n\n"
CONTENT_TYPE = "text/event-stream; charset=utf-8"


class Holder(NamedTuple):
    """A seat, what it is held by and as what. A stream ends when that is no longer so."""

    seat_id: int
    credential: str
    is_gm: bool

    @classmethod
    def of(cls, seat: Seat) -> "Holder":
        """A new password signs the other devices out, and must end their streams too."""
        return cls(seat.pk, digest([seat.user_id, seat.password_hash]), seat.is_gm)

    @classmethod
    def watching(cls, code: str) -> "Holder":
        """A table screen has no seat, and is known by its link."""
        return cls(0, digest(code), False)


@dataclass(frozen=True)
class Batch:
    events: dict[Holder, bytes]
    cursor: int
    is_full: bool
    signed_out: frozenset[str]

    def body_for(self, holder: Holder) -> bytes:
        return self.events.get(holder, GONE) or PING


def read_past(campaign_id: int, cursor: int, sign_ins: frozenset[str] = frozenset()) -> Batch:
    """`sign_ins` are the keys of the Django sessions that opened the streams."""
    waiting = lookups.sizes(campaign_id, cursor, cursor + BATCH)
    last = next(batches(waiting), [cursor])[-1]
    entries = lookups.entries_to_draw(campaign_id, cursor, last) if waiting else []
    # These are read second, so nobody gets an entry that was written after they lost their access.
    signed_in = Session.objects.filter(pk__in=sign_ins).values_list("pk", flat=True)
    signed_out = sign_ins.difference(signed_in)
    seats, event = lookups.seats(campaign_id), cache(_event)
    events = {
        Holder.of(seat): b"".join(event(it.seq, render_entry(it, seat.player)) for it in entries)
        for seat in seats
    }
    if seats and (code := seats[0].table_screen):  # type: ignore[attr-defined]
        # It is told only that there is something new, and fetches its own page again.
        events[Holder.watching(code)] = b"".join(_event(entry.seq, "new") for entry in entries)
    is_full = len(entries) == BATCH or len(entries) < len(waiting)
    return Batch(events, last, is_full, signed_out)


def _event(seq: int, html: str) -> bytes:
    lines = "".join(f"data: {line}\n" for line in html.splitlines() if line.strip())
    return f"id: {seq}\nevent: entry\n{lines}\n".encode()
