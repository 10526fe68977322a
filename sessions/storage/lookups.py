"""The reads that every roll and page makes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, wraps
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import F, QuerySet
from django.db.models.expressions import RawSQL

from sessions.models import Campaign, Entry, GameSession, SavedRoll, Seat, Stamp
from sessions.storage.scans import SIZE

T = TypeVar("T")


@dataclass(frozen=True)
class _Slot:
    place: int


class _Statement(Generic[T]):
    def __init__(self, rows: QuerySet[Any, T]) -> None:
        self._model = rows.model
        self._compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._params = self._compiler.as_sql()
        columns = [column for column, _, _ in self._compiler.select]
        self._converters = self._compiler.get_converters(columns)
        self._annotations = list(rows.query.annotation_select)
        own = columns[: len(columns) - len(self._annotations)]
        self._fields = [column.target.attname for column in own]
        self._shape: Callable[..., Any] = tuple if rows.query.values_select else self._instance

    def run(self, arguments: Sequence[int | str]) -> list[T]:
        params = [arguments[it.place] if isinstance(it, _Slot) else it for it in self._params]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, params)
            rows = self._compiler.apply_converters(cursor.fetchall(), self._converters)
        return [self._shape(row) for row in rows]

    def _instance(self, row: Sequence[Any]) -> Any:
        own = len(self._fields)
        instance = self._model.from_db(DEFAULT_DB_ALIAS, self._fields, row[:own])
        vars(instance).update(zip(self._annotations, row[own:], strict=True))
        return instance


def prepared(build: Callable[..., QuerySet[Any, T]]) -> Callable[..., list[T]]:
    """Arguments are plain numbers and strings, and can be used only as the values of filters.

    The rows are instances or, from `values_list`, tuples.
    """

    @cache
    def statement(count: int) -> _Statement[T]:
        return _Statement(build(*(RawSQL("%s", [_Slot(place)]) for place in range(count))))

    @wraps(build)
    def run(*arguments: int | str) -> list[T]:
        return statement(len(arguments)).run(arguments)

    return run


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
