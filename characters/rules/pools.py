"""Reading and changing pools: the counters that rules keep on a sheet, such as qi dice."""

from msgspec.structs import replace

from characters.rules.rows import Pool
from characters.rules.scene import Play
from characters.rules.sheet import Sheet


def left_in(sheet: Sheet, pool: Pool) -> int:
    """Return the sheet's count. If it has never had the pool, that is the starting `count`."""
    return _sheets_copy(sheet, pool).count


def add_to(
    play: Play,
    key: str,
    pool: Pool,
    amount: int,
    *,
    most: int | None = None,
    is_total: bool = False,
) -> int:
    """Add to a pool, within 0 and `most`, and return its count. A nameless pool logs no line.

    With `is_total` it counts as setting the pool, so later changes must be undone first.
    """
    own = _sheets_copy(play.scene.sheets[key], pool)
    most = own.most if most is None else most
    if max(0, min(own.count + amount, most)) == own.count and (most == own.most or not own.key):
        return own.count
    if not own.key:
        own = play.create(replace(own, owner=key, most=most), "")
    own = play.set(own, "", most=most)
    return play.add(own, "count", amount, label=pool.name, most=most, is_total=is_total).count


def set_to(play: Play, key: str, pool: Pool, count: int, *, most: int | None = None) -> None:
    add_to(play, key, pool, count - left_in(play.scene.sheets[key], pool), most=most)


def _sheets_copy(sheet: Sheet, pool: Pool) -> Pool:
    return next(iter(sheet.marked(Pool, pool.slug)), pool)
