"""Work that is done again only when what it depends on has changed."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

T = TypeVar("T")


class Cache:
    """Each place holds one result, with the value that it was made from.

    Values are compared, not hashed, so they may hold lists and dicts. One result to a place keeps
    a busy campaign's dead results from crowding out a quiet campaign's live ones.
    """

    def __init__(self, *, places: int) -> None:
        self._place: Callable[[Hashable], list[tuple[Any, Any]]] = lru_cache(places)(lambda _: [])

    def get_or_make(self, place: Hashable, source: object, make: Callable[[], T]) -> T:
        held = self._place(place)
        # Another thread may replace the pair at any time, so it is read and written whole.
        for was, result in held[:]:
            if was is source or was == source:
                return result  # type: ignore[no-any-return]
        made = make()
        held[:] = [(source, made)]
        return made
