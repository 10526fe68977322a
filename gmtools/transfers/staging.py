"""Checks an imported log and stages it on disk, so that the database is locked only briefly."""

from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, datetime
from typing import IO, Annotated, Any, NamedTuple

from django.db import connection
from more_itertools import constrained_batches
from msgspec import Meta, Struct, convert, json

from gmtools.transfers.formats import Name
from sessions.engine.entries import Part
from sessions.engine.log.bodies import EntryMark
from sessions.engine.log.content import EntryContent, search_terms
from sessions.engine.log.copies import Progress
from sessions.engine.log.proof import ENDS, IMPORTS, MALFORMED, Fault
from sessions.models import BATCH, Campaign, Entry, Stamp
from sessions.storage.scans import BATCH_BYTES


class _EntryData(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry in a file. An unknown field would be hashed but not stored, breaking the chain."""

    previous: str
    seq: int
    action: Annotated[int, Meta(ge=1)]
    session: int
    at: str
    seat: str
    who: Name
    token: Annotated[str, Meta(max_length=64)]
    parts: list[Part]
    hash: str


class _Row(NamedTuple):
    """An entry's columns. A session's number and a seat's key stand in for their ids."""

    session_id: int
    seat_id: str
    seq: int
    who: str
    at: str
    action: int
    token: str
    stored_parts: str
    search_terms: str
    previous: str
    hash: str


_COLUMNS = ("campaign_id", "request_digest", *_Row._fields)
_INSERT = (
    f"INSERT INTO {Entry._meta.db_table} ({', '.join(_COLUMNS)})"
    f" VALUES ({', '.join(['%s'] * len(_COLUMNS))})"
)


class StagedLog:
    """The entries of an import, kept in a temporary file until they can be inserted."""

    def __init__(self, file: IO[bytes], seats: Collection[str], sessions: Collection[int]) -> None:
        self._file, self._seats, self._sessions = file, seats, sessions
        self._marks: dict[tuple[int, EntryMark], bool] = {}
        self.open_session: int | None = None  # The session that is open after the entries so far.

    def stage(self, entries: Iterable[Any]) -> Iterator[Any]:
        """Yield each entry to the caller to be checked, and then stage it."""
        for seq, entry in enumerate(entries, start=1):
            yield entry
            try:
                self._write_row(convert(entry, _EntryData))
            except MALFORMED as malformed:
                raise Fault(f"Entry {seq} has been changed: it is not well formed.") from malformed

    def _write_row(self, entry: _EntryData) -> None:
        at = datetime.fromisoformat(entry.at).astimezone(UTC)
        if at.isoformat(timespec="microseconds") != entry.at or entry.action > entry.seq:
            raise ValueError("Its time or action is not as gmtools writes them.")
        if entry.seat not in self._seats:
            raise Fault(f"Entry {entry.seq} is by a seat that the file does not list.")
        if entry.session not in self._sessions:
            raise Fault(f"Entry {entry.seq} is in a session that the file does not list.")
        content = EntryContent(entry.parts)
        self._marks |= {(each.seq, each.mark): each.on for each in content.markings}
        self.open_session = None if content.move in (ENDS, IMPORTS) else entry.session
        row = _Row(
            entry.session,
            entry.seat,
            entry.seq,
            entry.who,
            str(connection.ops.adapt_datetimefield_value(at)),
            entry.action,
            entry.token,
            json.encode(entry.parts).decode(),
            search_terms(entry.parts, entry.who),
            entry.previous,
            entry.hash,
        )
        self._file.write(json.encode(row) + b"\n")

    def insert_into(self, campaign: Campaign, progress: Progress) -> None:
        """Insert the entries in plain SQL: `bulk_create` would hold SQLite's lock far longer."""
        seats = dict(campaign.seats.values_list("key", "pk"))
        sessions = dict(campaign.sessions.values_list("number", "pk"))
        self._file.seek(0)
        lines = progress(self._file, campaign.last_seq)
        with connection.cursor() as cursor:
            for batch in constrained_batches(lines, BATCH_BYTES, BATCH, strict=False):
                rows = [
                    [campaign.pk, "", sessions[number], seats[key], *rest]
                    for number, key, *rest in map(json.decode, batch)
                ]
                cursor.executemany(_INSERT, rows)
        marks = (mark for mark, is_on in self._marks.items() if is_on)
        Stamp.objects.bulk_create(
            Stamp(campaign=campaign, seq=seq, mark=mark) for seq, mark in marks
        )
