"""Reading new entries once for all of a campaign's streams."""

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
    """Who a stream is for. The stream ends when the seat, its user or its rank changes."""

    seat_id: int
    credential: str
    is_gm: bool

    @classmethod
    def of(cls, seat: Seat) -> "Holder":
        """Identify a seat. Its password is included, so that a new one ends the old streams."""
        return cls(seat.pk, digest([seat.user_id, seat.password_hash]), seat.is_gm)

    @classmethod
    def watching(cls, code: str) -> "Holder":
        """Identify a table screen, which has no seat, by the code in its link."""
        return cls(0, digest(code), False)


@dataclass(frozen=True)
class Batch:
    """The result of one read of the log."""

    events: dict[Holder, bytes]  # The events for everyone who still has access.
    cursor: int  # The last entry that was read.
    is_full: bool  # Whether more entries may be waiting.
    signed_out: frozenset[str]  # The Django sessions that have ended.

    def body_for(self, holder: Holder) -> bytes:
        return self.events.get(holder, GONE) or PING


def read_past(campaign_id: int, cursor: int, sign_ins: frozenset[str] = frozenset()) -> Batch:
    """Read the entries after `cursor`. `sign_ins` are the streams' Django session keys."""
    waiting = lookups.sizes(campaign_id, cursor, cursor + BATCH)
    last = next(batches(waiting), [cursor])[-1]
    entries = lookups.entries_for_rendering(campaign_id, cursor, last) if waiting else []
    # Access is read after the entries, so that nobody gets one written after they lost it.
    signed_in = Session.objects.filter(pk__in=sign_ins).values_list("pk", flat=True)
    signed_out = sign_ins.difference(signed_in)
    seats, event = lookups.seats(campaign_id), cache(_event)
    events = {
        Holder.of(seat): b"".join(event(it.seq, render_entry(it, seat.player)) for it in entries)
        for seat in seats
    }
    if seats and (code := seats[0].table_screen):  # type: ignore[attr-defined]
        # A table screen is told only that something is new, and then fetches its page again.
        events[Holder.watching(code)] = b"".join(_event(entry.seq, "new") for entry in entries)
    is_full = len(entries) == BATCH or len(entries) < len(waiting)
    return Batch(events, last, is_full, signed_out)


def _event(seq: int, html: str) -> bytes:
    lines = "".join(f"data: {line}\n" for line in html.splitlines() if line.strip())
    return f"id: {seq}\nevent: entry\n{lines}\n".encode()
