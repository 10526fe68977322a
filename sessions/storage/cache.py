"""An in-memory cache whose results are remade when what they came from has changed."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

T = TypeVar("T")


class Cache:
    """Holds one result for each key, with the source value that it was made from.

    Sources are compared, not hashed, so they may hold lists and dicts. Keeping one result for each
    key stops a busy campaign's stale results from crowding out a quiet campaign's live ones.
    """

    def __init__(self, *, size: int) -> None:
        self._slot: Callable[[Hashable], list[tuple[Any, Any]]] = lru_cache(size)(lambda _: [])

    def get_or_make(self, key: Hashable, source: object, make: Callable[[], T]) -> T:
        slot = self._slot(key)
        # Another thread may replace the pair at any time, so it is read and written whole.
        for cached_source, result in slot[:]:
            if cached_source is source or cached_source == source:
                return result  # type: ignore[no-any-return]
        made = make()
        slot[:] = [(source, made)]
        return made
