"""A restore takes the game back, and gives nobody a way in that they have lost since.

The data that it replaces says who has lost what, for each campaign whose log there carries on from
the backup's. Of any other campaign nothing is known, so all of its links and tokens end.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from django.contrib.auth.models import User
from django.contrib.sessions.models import Session

from gmtools.restoring.sign_ins import user_id_of
from sessions.models import Campaign, Entry, Seat, SeatToken, new_code

Row = dict[str, Any]


@dataclass(frozen=True)
class Access:
    """Who can get in. Only single columns are read, since the data may be another version's."""

    links: dict[str, Row] = field(default_factory=dict)
    seats: dict[tuple[str, str], Row] = field(default_factory=dict)
    tokens: frozenset[str] = frozenset()
    accounts: dict[int, Row] = field(default_factory=dict)
    sessions: list[Session] = field(default_factory=list)

    @classmethod
    def read(cls, backed_up: Iterable[Campaign]) -> "Access":
        """From the open database, for those of the backup's campaigns that went on in it."""
        keys = [each.key for each in backed_up if _went_on(each)]
        links = Campaign.objects.filter(key__in=keys).values("key", "invite", "table_screen")
        seats = Seat.objects.filter(campaign__key__in=keys).values(
            "campaign__key", "key", "user", "is_gm", "retired", "recovery_digest"
        )
        return cls(
            {row["key"]: dict(row) for row in links},
            {(row["campaign__key"], row["key"]): dict(row) for row in seats},
            frozenset(SeatToken.objects.values_list("digest", flat=True)),
            {row["id"]: dict(row) for row in User.objects.values("id", "username", "password")},
            list(Session.objects.all()),
        )

    def keep_accounts(self) -> None:
        """Give the backup's players the passwords and sign-ins that they have now."""
        seated = Seat.objects.filter(campaign__key__in=self.links).values_list("user", flat=True)
        users = self.accounts.keys() & set(seated)
        for user in users:
            User.objects.filter(pk=user).update(**self.accounts[user])
        for session in Session.objects.all():
            if user_id_of(session) in users:
                session.delete()
        for session in self.sessions:
            if user_id_of(session) in users:
                session.save()

    def keep_links(self, campaign: Campaign) -> bool:
        """Give the backup's campaign the links that it has now, and say if those are known."""
        links = self.links.get(campaign.key)
        Campaign.objects.filter(pk=campaign.pk).update(
            **links or {"invite": new_code(), "table_screen": ""}
        )
        tokens = SeatToken.objects.filter(seat__campaign=campaign)
        tokens.exclude(digest__in=self.tokens if links else ()).delete()
        return bool(links)

    def keep_holder(self, seat: Seat) -> bool:
        """Leave the backup's seat unclaimed if its holder has lost it since, and say if not."""
        now = self.seats.get((seat.campaign.key, seat.key))
        is_lost = now is not None and (
            now["retired"] or now["user"] != seat.user_id or (seat.is_gm and not now["is_gm"])
        )
        seat.recovery_digest = now["recovery_digest"] if now and not is_lost else ""
        if is_lost:
            seat.user = None
        seat.save(update_fields=["user", "recovery_digest"])
        return not is_lost


def _went_on(campaign: Campaign) -> bool:
    head = {"seq": campaign.last_seq, "hash": campaign.last_hash}
    return Entry.objects.filter(campaign__key=campaign.key, **head).exists()
