"""Telling a week once, and not seven times over, with every die and change kept."""

from collections.abc import Hashable, Iterable
from dataclasses import replace as with_changes

from msgspec.structs import replace

from sessions.engine.changes import Change
from sessions.engine.play import Line
from sessions.engine.records import Table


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
    """A run of changes to one labelled number, or to the calendar, is one change."""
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
    is_foldable = bool(last.label) or isinstance(last.record, Table)
    return is_foldable and (first.label, first.audience) == (last.label, last.audience)


def _joined(first: Change, last: Change) -> Change:
    assert last.before, "Only an add or a set continues another."
    ((field, (_, new)),) = last.altered().items()
    old = getattr(first.before, field)
    wording = f"{last.label} {old} → {new}" if last.label else last.wording
    return with_changes(last, before=replace(last.before, **{field: old}), wording=wording)
