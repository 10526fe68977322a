"""Counting what has been used: an effect's limited uses, and pools. Both come back with time."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from hashlib import sha256

from msgspec import json
from msgspec.structs import replace

from characters.rules.acting import house_rules
from characters.rules.acting.holdings import Held, holder_of, holdings
from characters.rules.acting.situations import (
    SPENT,
    Situation,
    is_earned,
    left_in_pool,
    pool_size,
    spent_from,
)
from characters.rules.basics.rests import has_slept_until
from characters.rules.effects import Action, Button, DicePool, Effects, Per, Trigger
from characters.rules.effects.parts import USE
from characters.rules.events import Event, FightEnding, PoolFilled, Rested, TimePassed, emit
from characters.rules.rows import Trait
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Row, Sheet
from sessions.engine.calendar import DAY, until_morning, week_turns
from sessions.engine.formulas import within
from sessions.engine.moves import By, move
from sessions.engine.records import Table
from sessions.engine.rolls import Origin
from sessions.engine.table_moves import NEW_SESSION
from sessions.engine.text import changed

MOST_USES = 99
_SHARED = "shared"


def ledger(sheet: Sheet, row: Row) -> Row:
    """Return the row whose `used` counts these uses. A house rule's is a trait on each sheet."""
    if row.key:
        return next((each for each in sheet.rows if each.key == row.key), row)
    blank = Trait(owner=sheet.key, group=house_rules.GROUP, name=holder_of(row), origin=Origin.OURS)
    return next((it for it in sheet.marked(Trait, blank.group) if it.name == blank.name), blank)


def _digest(value: object) -> str:
    return sha256(json.encode(value)).hexdigest()[:6]


@lru_cache(maxsize=4096)
def _marks(effects: Effects) -> dict[int, tuple[str, ...]]:
    """Return what each effect with limited uses is known by, wherever it stands in its row.

    The first mark is of the whole effect. If it has a name or a body that no other has, those
    follow, so that it is still known after one of the two is changed.
    """
    actions = {at: it for at, it in enumerate(effects) if isinstance(it, Button | Trigger)}
    halves = {
        at: (_digest([it.name, getattr(it, "on", "")]), _digest(replace(it, name=USE)))
        for at, it in actions.items()
        if it.uses != ""
    }
    counts, seen = Counter(half for pair in halves.values() for half in pair), Counter[object]()
    marks = {}
    for at, pair in halves.items():
        seen[pair] += 1
        marks[at] = (_digest([pair, seen[pair]]), *(it for it in pair if counts[it] == 1))
    return marks


def _use(scene: Scene, held: Held[Action], target: str) -> str:
    """Return how `used` records one use: when it comes back, whose it is, and any target."""
    own = "+".join(_marks(scene.rules.effects_of(held.row))[held.number])
    whom = target if held.effect.each_target else ""
    return f"{held.effect.per}:{_SHARED if held.effect.shares_uses else own}:{whom}"


def _times_used(scene: Scene, used: Sequence[str], held: Held[Action], target: str) -> int:
    marks = _marks(scene.rules.effects_of(held.row))
    numbers = {mark: at for at, own in marks.items() for mark in own}

    def counted_as(use: str) -> tuple[str, int | str, str]:
        per, _, rest = use.partition(":")
        whose, _, whom = rest.partition(":")
        return per, next((numbers[it] for it in whose.split("+") if it in numbers), whose), whom

    return [*map(counted_as, used)].count(counted_as(_use(scene, held, target)))


def most_uses(scene: Scene, sheet: Sheet, held: Held[Action]) -> int:
    return within(0, Situation(scene, sheet, held.row).number(held.effect.uses), MOST_USES)


def uses_left(scene: Scene, sheet: Sheet, held: Held[Action], target: str = "") -> int | None:
    """Return how many uses are left, or None if they are not counted here."""
    if held.effect.uses == "" or (held.effect.per is Per.ROUND and not sheet.is_fighting):
        return None
    used = ledger(sheet, held.row).used
    spent = _times_used(scene, used, held, target) if used else 0
    return max(0, most_uses(scene, sheet, held) - spent)


def count_a_use(play: Play, sheet: Sheet, held: Held[Action], target: str = "") -> None:
    sheet = play.scene.sheets[sheet.key]
    if (left := uses_left(play.scene, sheet, held, target)) is None:
        return
    row = ledger(sheet, held.row)
    used = (*row.used, _use(play.scene, held, target))
    is_told = not held.effect.each_target and held.effect.per is not Per.ROUND
    wording = changed(f"{held.name}: uses left", left, left - 1) if is_told else ""
    if not row.key:
        play.create(replace(row, used=used), wording)
    elif play.scene.find(row.key):
        play.set(row, wording, used=used)


def pool_of(scene: Scene, sheet: Sheet, name: str) -> Held[DicePool] | None:
    """Return the part of a pool that says how it works: the first that has a die."""
    parts = holdings(scene, sheet).pools.get(name.casefold(), [])
    return next((each for each in parts if each.effect.die), parts[0] if parts else None)


def add_to_pool(play: Play, key: str, name: str, amount: int) -> None:
    """Fill a pool or, with a negative amount, spend from it."""
    sheet = play.scene.sheets[key]
    if not (held := pool_of(play.scene, sheet, name)):
        return
    pool, size = held.effect, pool_size(play.scene, sheet, name)
    left = left_in_pool(play.scene, sheet, name)
    if (now := within(0, left + amount, size)) == left:
        return
    blank = Trait(owner=key, group=SPENT, name=pool.name, slug=pool.per.value, origin=Origin.OURS)
    spent = play.set(spent_from(sheet, name) or play.create(blank, ""), "", slug=blank.slug)
    counts_up = is_earned(play.scene, sheet, name)
    count = now if counts_up else size - now
    play.add(spent, "count", count - spent.count, wording=changed(pool.name, left, now))
    if counts_up and now == size:
        emit(play, PoolFilled(sheet.character, pool.name))


def renew(play: Play, sheet: Sheet, periods: Collection[Per]) -> None:
    """Give back the uses, and fill the pools, that come back after any of these."""
    for row in sheet.rows:
        if isinstance(row, Trait) and row.group == SPENT and row.slug in periods:
            fate = "gone" if is_earned(play.scene, sheet, row.name) else "back"
            play.add(row, "count", -row.count, wording=f"{row.name}: all {fate}")
        elif row.used:
            kept = tuple(each for each in row.used if each.partition(":")[0] not in periods)
            is_told = row.mark != house_rules.GROUP and set(periods) != {Per.ROUND}
            play.set(row, f"{row.name} is ready again" if is_told else "", used=kept)


@move(NEW_SESSION, "Give back the session's uses", by=By.GM)
def renew_for_a_session(play: Play, table: Table) -> None:
    play.title = "gives back the session's uses"
    for sheet in play.scene.sheets.values():
        renew(play, sheet, [Per.SESSION])


def on_rested(play: Play, event: Rested) -> None:
    periods = [Per.FIGHT, Per.REST, *([Per.NIGHT, Per.DAY] if event.is_night else [])]
    renew(play, play.scene.sheet_of(event.character), periods)


def on_round_or_fight_ending(play: Play, event: Event) -> None:
    periods = [Per.ROUND, Per.FIGHT] if isinstance(event, FightEnding) else [Per.ROUND]
    for sheet in play.scene.fighters:
        renew(play, sheet, periods)


def on_time_passed(play: Play, event: TimePassed) -> None:
    """Begin a new day each morning, except for someone whose night's rest has begun it already."""
    if (morning := event.start + until_morning(event.start)) > event.end:
        return
    week = [Per.WEEK] if week_turns(event.start, event.end) else []
    for sheet in play.scene.sheets.values():
        is_new_day = event.end >= morning + DAY or not has_slept_until(sheet, morning)
        renew(play, sheet, [*week, *([Per.DAY] if is_new_day else [])])
