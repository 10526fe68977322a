"""Pools: counters that a rule keeps on a sheet, such as qi dice or reactions."""

from msgspec.structs import replace

from characters.rules.rows import Pool
from characters.rules.scene import Play
from characters.rules.sheet import Sheet


def left_in(sheet: Sheet, pool: Pool) -> int:
    """A sheet that has never had the pool has the `count` that it starts with."""
    return _on(sheet, pool).count


def add_to(
    play: Play,
    key: str,
    pool: Pool,
    amount: int,
    *,
    most: int | None = None,
    is_total: bool = False,
) -> int:
    """Returns what it then holds, which is from 0 to `most`. A pool with no name is not shown.

    What is counted `is_total` can be undone only from the last back.
    """
    own = _on(play.scene.sheets[key], pool)
    most = own.most if most is None else most
    if max(0, min(own.count + amount, most)) == own.count and (most == own.most or not own.key):
        return own.count
    if not own.key:
        own = play.create(replace(own, owner=key, most=most), "")
    own = play.set(own, "", most=most)
    return play.add(own, "count", amount, label=pool.name, most=most, is_total=is_total).count


def set_to(play: Play, key: str, pool: Pool, count: int, *, most: int | None = None) -> None:
    add_to(play, key, pool, count - left_in(play.scene.sheets[key], pool), most=most)


def _on(sheet: Sheet, pool: Pool) -> Pool:
    return next((each for each in sheet.all(Pool) if each.slug == pool.slug), pool)
