"""Shortens the entry for a long stretch of time, and keeps every die and net change."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace as with_changes
from typing import Any

from msgspec.structs import replace

from sessions.engine.audience import EVERYONE
from sessions.engine.play import Line, Play
from sessions.engine.records import Change, Table
from sessions.engine.rolls import Tone


class _Total(Line, frozen=True):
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
        if isinstance(line, _Total) and line.key == key:
            total = line.amount + amount
            play.lines[place] = replace(line, text=words(total), amount=total)
            return
    play.lines.append(_Total(words(amount), tone, (), EVERYONE, key=key, amount=amount))


def repeated(text: str, times: int) -> str:
    return text if times == 1 else f"{text} ({times} times)"


def folded_lines(lines: Iterable[Line]) -> list[Line]:
    """Lines that say the same are one, unless they hold dice: the proof needs those in order."""
    groups: dict[Hashable, list[Line]] = {}
    for place, line in enumerate(lines):
        is_rolled = line.dice or line.verdict
        groups.setdefault(place if is_rolled else (line.text, line.audience), []).append(line)
    return [
        replace(alike[0], text=repeated(alike[0].text, len(alike))) for alike in groups.values()
    ]


def folded_changes(changes: Iterable[Change]) -> list[Change]:
    """A run of changes to one number, such as a purse or the calendar, is one change."""
    folded: dict[int, Change] = {}
    latest: dict[tuple[str, str], int] = {}
    for place, change in enumerate(changes):
        slots = [(change.record.key, field) for field in change.altered()] if change.before else []
        earlier = latest.get(slots[0], -1) if len(slots) == 1 else -1
        if earlier in folded and _continues(folded[earlier], change):
            folded[place] = _joined(folded.pop(earlier), change)
        else:
            folded[place] = change
        latest |= dict.fromkeys(slots, place)
    return [change for change in folded.values() if change.record != change.before]


def _continues(first: Change, last: Change) -> bool:
    if len(first.altered()) > 1:
        return False
    is_bookkeeping = first.op is last.op and not (first.wording or last.wording)
    is_foldable = bool(last.label) or is_bookkeeping or isinstance(last.record, Table)
    return is_foldable and (first.label, first.audience) == (last.label, last.audience)


def _joined(first: Change, last: Change) -> Change:
    assert last.before, "Only an add or a set continues another."
    ((field, (_, new)),) = last.altered().items()
    old = getattr(first.before, field)
    wording = f"{last.label} {old} → {new}" if last.label else last.wording
    return with_changes(last, before=replace(last.before, **{field: old}), wording=wording)
