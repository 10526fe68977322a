"""The reads that every roll and page makes."""

from django.db.models import F, QuerySet

from sessions.models import Campaign, Entry, GameSession, SavedRoll, Seat, Stamp
from sessions.storage.prepared import prepared
from sessions.storage.scans import SIZE


@prepared
def seats(campaign_id: int) -> QuerySet[Seat]:
    at_the_table = Seat.objects.at_the_table().filter(campaign=campaign_id)
    return at_the_table.annotate(  # type: ignore[no-redef]
        table_screen=F("campaign__table_screen"), password_hash=F("user__password")
    )


@prepared
def campaigns(key: str) -> QuerySet[Campaign]:
    return Campaign.objects.filter(key=key)


@prepared
def campaigns_to_write_in(campaign_id: int) -> QuerySet[Campaign]:
    return Campaign.objects.select_for_update().filter(pk=campaign_id)


@prepared
def sizes(campaign_id: int, after: int, up_to: int) -> QuerySet[Entry, tuple[int, int]]:
    entries = Entry.objects.filter(campaign=campaign_id, seq__lte=up_to).after(after)
    return entries.values_list("seq", SIZE)


@prepared
def entries_to_draw(campaign_id: int, after: int, up_to: int) -> QuerySet[Entry]:
    return Entry.objects.filter(campaign=campaign_id, seq__lte=up_to).after(after).to_draw()


@prepared
def open_session(campaign_id: int) -> QuerySet[GameSession]:
    return GameSession.objects.filter(campaign=campaign_id, ended_at__isnull=True)


@prepared
def entries_with_token(campaign_id: int, token: str) -> QuerySet[Entry]:
    return Entry.objects.filter(campaign=campaign_id, token=token)


@prepared
def hashes(campaign_id: int, after: int, up_to: int) -> QuerySet[Entry, tuple[int, str]]:
    entries = Entry.objects.filter(campaign=campaign_id, seq__lte=up_to).after(after)
    return entries.values_list("seq", "hash")


@prepared
def stamps(campaign_id: int, after: int, up_to: int) -> QuerySet[Stamp]:
    return Stamp.objects.filter(campaign=campaign_id, seq__gt=after, seq__lte=up_to)


@prepared
def saved_rolls(seat_id: int) -> QuerySet[SavedRoll]:
    return SavedRoll.objects.filter(seat=seat_id)
