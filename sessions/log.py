"""The write lock, and appending to the log. Nothing in a campaign changes outside `locked`."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db import connection, transaction
from django.utils import timezone
from more_itertools import first
from msgspec import to_builtins

from sessions.engine.audience import EVERYONE
from sessions.engine.entries import Part, digest, entry_hash
from sessions.engine.log.bodies import Body
from sessions.engine.log.content import search_terms
from sessions.models import Campaign, Entry, GameSession, Seat, new_code
from sessions.storage import lookups, wakeups

# SQLite allows one writer, and the others poll its file lock. Queueing here wakes them at once.
_write_lock = threading.RLock()


class TokenReused(Exception):
    """The token already belongs to an entry from another seat, or with other inputs."""


class SeatGone(Exception):
    """The seat was removed, moved to another browser or changed rank while its request waited."""


@dataclass(frozen=True)
class IdempotencyKey:
    """Identifies a request, so that a retry of it makes no second entry."""

    token: str = field(default_factory=new_code)  # Chosen by the client.
    request: Any = None  # What was asked for, which tells a retry from a reused token.


class LockedLog:
    """The log of a locked campaign, which one seat may append to."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.campaign = seat.campaign

    @cached_property
    def session(self) -> GameSession:
        (session,) = lookups.open_session(self.campaign.pk)
        return session

    @property
    def next_seq(self) -> int:
        return self.campaign.last_seq + 1

    def entry_for(self, key: IdempotencyKey) -> Entry | None:
        """Return the entry that an earlier try of this request made, if there is one."""
        entry = first(lookups.entries_with_token(self.campaign.pk, key.token), None)
        if entry and entry.request_digest != self._request_digest(key):
            raise TokenReused("That token has been used for something else.")
        return entry

    def append(
        self, parts: Sequence[Part], key: IdempotencyKey | None = None, *, action: int | None = None
    ) -> Entry:
        """Write the next entry. It begins a new action, unless `action` names an earlier one."""
        campaign, key = self.campaign, key or IdempotencyKey()
        entry = Entry(
            campaign=campaign,
            seq=self.next_seq,
            session=self.session,
            seat=self.seat,
            who=self.seat.name,
            at=timezone.now(),
            action=action or self.next_seq,
            token=key.token,
            request_digest=self._request_digest(key),
            stored_parts=to_builtins(parts),
            search_terms=search_terms(parts, self.seat.name),
            previous=campaign.last_hash,
        )
        entry.hash = entry_hash(entry.head(), parts)
        entry.save(force_insert=True)
        for marking in entry.content.markings:
            if marking.on:
                campaign.stamps.create(seq=marking.seq, mark=marking.mark)
            else:
                campaign.stamps.filter(seq=marking.seq, mark=marking.mark).delete()
        campaign.last_seq, campaign.last_hash = entry.seq, entry.hash
        campaign.save(update_fields=["last_seq", "last_hash"])
        wakeups.notify_on_commit(campaign.pk)
        return entry

    def announce(
        self, move: str, title: str, key: IdempotencyKey | None = None, **details: Any
    ) -> None:
        """Write a public entry for something that runs no rule, such as a player joining."""
        self.append([Body(move=move, title=title, **details).part(EVERYONE)], key)

    def _request_digest(self, key: IdempotencyKey) -> str:
        return digest([self.seat.key, key.request])


@contextmanager
def locked(campaign: Campaign | None = None) -> Iterator[None]:
    """Open a transaction in which nobody else can write to the campaign, and refresh it."""
    with _write_lock if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        if campaign:
            latest = first(lookups.campaigns_for_update(campaign.pk), None)
            if latest is None:
                raise SeatGone
            for each in Campaign._meta.concrete_fields:
                setattr(campaign, each.attname, getattr(latest, each.attname))
            campaign.players = None
        yield


@contextmanager
def locked_log(seat: Seat) -> Iterator[LockedLog]:
    """Lock the seat's campaign and yield its log. Raise `SeatGone` if the seat has changed."""
    with locked(seat.campaign):
        seated = {(it.pk, it.user_id, it.is_gm) for it in lookups.seats(seat.campaign.pk)}
        if (seat.pk, seat.user_id, seat.is_gm) not in seated:
            raise SeatGone
        yield LockedLog(seat)
