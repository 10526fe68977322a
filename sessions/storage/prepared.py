"""Queries that the ORM builds once, with slots for their arguments.

It takes several times longer to build a simple read than the database takes to answer it. `raw()`
would save half of that, but still works out each column's converter on every run.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, wraps
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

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
