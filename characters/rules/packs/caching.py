"""Caches of what is made from packs, which are bounded by the size of the packs' texts."""

from collections.abc import Callable, Iterable, Iterator
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar, cast

from cachetools import LRUCache, cached

if TYPE_CHECKING:
    from functools import _lru_cache_wrapper

T = TypeVar("T")

MOST_CHARACTERS = 24 * 2**20  # Twice what one campaign can hold.


class _ByTexts(LRUCache[Any, Any]):
    """A text counts once however many keys have it, since their values share what it made."""

    def __setitem__(self, key: Any, value: Any, *rest: Any) -> None:
        super().__setitem__(key, value)
        while len(self) > 1 and sum(map(len, set(_texts_in(self)))) > MOST_CHARACTERS:
            self.popitem()


def _texts_in(values: Iterable[object]) -> Iterator[str]:
    for each in values:
        if isinstance(each, str):
            yield each
        elif isinstance(each, tuple):
            yield from _texts_in(each)


def cached_by_size(most: int) -> "Callable[[Callable[..., T]], _lru_cache_wrapper[T]]":
    """Keep up to `most` results, and fewer if the texts among their arguments are long."""
    return cast("Callable[..., Any]", cached(_ByTexts(most), lock=Lock(), info=True))
