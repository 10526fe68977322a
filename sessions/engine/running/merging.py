"""Merging repeated lines and changes, so that a long stretch of game time has a short entry."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace as with_changes
from typing import Any

from msgspec.structs import replace

from sessions.engine.audience import EVERYONE
from sessions.engine.play import Line, Play
from sessions.engine.records import Change, Table
from sessions.engine.rolls import Tone
from sessions.engine.text import changed


class _TotalLine(Line, frozen=True):
    key: Hashable = None
    amount: int = 0


def say_total(
    play: Play[Any],
    key: Hashable,
    amount: int,
    words: Callable[[int], str],
    tone: Tone = Tone.PLAIN,
) -> None:
    """Add to a running total, which has one line however often the move adds to it."""
    for place, line in enumerate(play.lines):
        if isinstance(line, _TotalLine) and line.key == key:
            total = line.amount + amount
            play.lines[place] = replace(line, text=words(total), amount=total)
            return
    play.lines.append(_TotalLine(words(amount), tone, (), EVERYONE, key=key, amount=amount))


def repeated(text: str, times: int) -> str:
    return text if times == 1 else f"{text} ({times:,} times)"


def merge_lines(lines: Iterable[Line]) -> list[Line]:
    """Merge lines that say the same, except those with dice, which the proof needs in order."""
    groups: dict[Hashable, list[Line]] = {}
    for place, line in enumerate(lines):
        is_rolled = line.dice or line.verdict
        groups.setdefault(place if is_rolled else (line.text, line.audience), []).append(line)
    return [replace(same[0], text=repeated(same[0].text, len(same))) for same in groups.values()]


def merge_changes(changes: Iterable[Change]) -> list[Change]:
    """Merge each run of changes to one number, such as a purse or the calendar."""
    merged: dict[int, Change] = {}
    latest: dict[tuple[str, str], int] = {}
    for place, change in enumerate(changes):
        slots = [(change.record.key, field) for field in change.altered()] if change.before else []
        earlier = latest.get(slots[0], -1) if len(slots) == 1 else -1
        if earlier in merged and _continues(merged[earlier], change):
            merged[place] = _merge(merged.pop(earlier), change)
        else:
            merged[place] = change
        latest |= dict.fromkeys(slots, place)
    return [change for change in merged.values() if change.record != change.before]


def _continues(first: Change, last: Change) -> bool:
    if len(first.altered()) > 1:
        return False
    is_bookkeeping = first.op is last.op and not (first.wording or last.wording)
    can_merge = bool(last.label) or is_bookkeeping or isinstance(last.record, Table)
    return can_merge and (first.label, first.audience) == (last.label, last.audience)


def _merge(first: Change, last: Change) -> Change:
    assert last.before, "Only an add or a set continues another."
    ((field, (_, new)),) = last.altered().items()
    old = getattr(first.before, field)
    wording = changed(last.label, old, new) if last.label else last.wording
    return with_changes(last, before=replace(last.before, **{field: old}), wording=wording)
