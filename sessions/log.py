"""The one write path. Nothing in a campaign changes except inside `locked`."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db import connection, transaction
from django.utils import timezone
from msgspec import to_builtins

from sessions.engine.entries import Part, chained, digest
from sessions.engine.log.bodies import Marking
from sessions.engine.log.content import search_terms
from sessions.models import Campaign, Entry, GameSession, Seat, new_code
from sessions.storage import lookups, wakeups

# SQLite has one writer, and those waiting on its file lock poll for it. This lock wakes them.
_write_lock = threading.RLock()


class TokenReused(Exception):
    """The token belongs to an entry that another seat, or other inputs, made."""


class SeatGone(Exception):
    """The seat was removed, moved to another browser or changed rank while its request waited."""


@dataclass(frozen=True)
class IdempotencyKey:
    """One submit: the token that names it, and what it asked for."""

    token: str = field(default_factory=new_code)
    request: Any = None


class LockedLog:
    """A locked campaign, open for one seat to write in."""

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

    def entry_for(self, idempotency_key: IdempotencyKey) -> Entry | None:
        """The entry that an earlier try of this submit made, if one got through."""
        entry = next(
            iter(lookups.entries_with_token(self.campaign.pk, idempotency_key.token)), None
        )
        if entry and entry.request_digest != self._request_digest(idempotency_key):
            raise TokenReused("That token has been used for something else.")
        return entry

    def append(
        self,
        parts: Sequence[Part],
        idempotency_key: IdempotencyKey | None = None,
        *,
        action: int | None = None,
    ) -> Entry:
        campaign, idempotency_key = self.campaign, idempotency_key or IdempotencyKey()
        entry = Entry(
            campaign=campaign,
            seq=self.next_seq,
            session=self.session,
            seat=self.seat,
            who=self.seat.name,
            at=timezone.now(),
            action=action or self.next_seq,
            token=idempotency_key.token,
            request_digest=self._request_digest(idempotency_key),
            stored_parts=to_builtins(parts),
            search_terms=search_terms(parts, self.seat.name),
            previous=campaign.last_hash,
        )
        entry.hash = chained(entry.head(), parts)
        entry.save(force_insert=True)
        self._stamp(entry.content.markings)
        campaign.last_seq, campaign.last_hash = entry.seq, entry.hash
        campaign.save(update_fields=["last_seq", "last_hash"])
        wakeups.notify_on_commit(campaign.pk)
        return entry

    def _stamp(self, markings: Iterable[Marking]) -> None:
        for marking in markings:
            if marking.on:
                self.campaign.stamps.create(seq=marking.seq, mark=marking.mark)
            else:
                self.campaign.stamps.filter(seq=marking.seq, mark=marking.mark).delete()

    def _request_digest(self, idempotency_key: IdempotencyKey) -> str:
        return digest([self.seat.key, idempotency_key.request])


@contextmanager
def locked(campaign: Campaign | None = None) -> Iterator[None]:
    """One transaction, with nobody else writing to the campaign."""
    with _write_lock if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        if campaign:
            _lock_and_refresh(campaign)
        yield


def _lock_and_refresh(campaign: Campaign) -> None:
    latest = next(iter(lookups.campaigns_to_write_in(campaign.pk)), None)
    if latest is None:
        raise SeatGone
    for each in Campaign._meta.concrete_fields:
        setattr(campaign, each.attname, getattr(latest, each.attname))
    campaign.players = None


@contextmanager
def locked_log(seat: Seat) -> Iterator[LockedLog]:
    with locked(seat.campaign):
        held = {(it.pk, it.user_id, it.is_gm) for it in lookups.seats(seat.campaign.pk)}
        if (seat.pk, seat.user_id, seat.is_gm) not in held:
            raise SeatGone
        yield LockedLog(seat)
