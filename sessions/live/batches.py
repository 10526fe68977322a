"""Reading the log for all of a campaign's streams at once."""

from dataclasses import dataclass
from typing import NamedTuple

from sessions.engine.entries import visible
from sessions.models import BATCH, Entry, Seat
from sessions.rendering import render_entry

PING = b"event: ping\ndata:\n\n"
GONE = b"event: gone\ndata:\n\n"
CONTENT_TYPE = "text/event-stream; charset=utf-8"


class Holder(NamedTuple):
    """A seat and who holds it. A stream ends when its pair is no longer at the table."""

    seat_id: int
    user_id: int | None


@dataclass(frozen=True)
class Batch:
    events: dict[Holder, bytes]
    cursor: int
    is_full: bool

    def body_for(self, holder: Holder) -> bytes:
        return self.events.get(holder, GONE) or PING


def read_past(campaign_id: int, cursor: int) -> Batch:
    log = Entry.objects.filter(campaign=campaign_id).select_related("campaign", "seat", "session")
    entries = list(log.after(cursor)[:BATCH])
    # Seats are read second, so nobody gets an entry that was written after their removal.
    seats = list(Seat.objects.filter(campaign=campaign_id).at_the_table())
    rendered: dict[tuple[int, ...], bytes] = {}

    def event(entry: Entry, seat: Seat) -> bytes:
        parts = visible(seat.player, entry.parts)
        reading = (entry.seq, *map(entry.parts.index, parts))
        if reading not in rendered:
            rendered[reading] = _event(entry.seq, render_entry(entry, parts))
        return rendered[reading]

    events = {
        Holder(seat.pk, seat.user_id): b"".join(event(entry, seat) for entry in entries)
        for seat in seats
    }
    return Batch(events, entries[-1].seq if entries else cursor, len(entries) == BATCH)


def _event(seq: int, html: str) -> bytes:
    lines = "".join(f"data: {line}\n" for line in html.splitlines() if line.strip())
    return f"id: {seq}\nevent: entry\n{lines}\n".encode()
