"""Keeping what has been worked out from a frozen value, such as a scene, on the value itself."""

from collections.abc import Callable
from functools import wraps
from typing import Protocol, TypeAlias, TypeVar, TypeVarTuple, cast

# For each memoized function, its last arguments and their result.
Memo: TypeAlias = dict[object, tuple[object, object]]


class HasMemo(Protocol):
    @property
    def memo(self) -> Memo: ...


Holder = TypeVar("Holder", bound=HasMemo)
Args = TypeVarTuple("Args")
T = TypeVar("T")


def memoized(function: Callable[[Holder, *Args], T]) -> Callable[[Holder, *Args], T]:
    """Keep a function's result on its first argument, for as long as the others are equal."""

    @wraps(function)
    def remembering(holder: Holder, /, *args: *Args) -> T:
        kept = holder.memo.get(function)
        if kept is None or kept[0] != args:
            kept = holder.memo[function] = (args, function(holder, *args))
        return cast("T", kept[1])

    return remembering
