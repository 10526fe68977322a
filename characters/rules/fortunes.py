"""What became of the characters in a session, in sentences for its recap."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sessions.engine.changes import Logged, Op
from sessions.engine.records import Topic


def fortunes(changes: Sequence[Logged]) -> Iterator[tuple[Topic, str]]:
    """From the changes to the characters themselves."""
    by_character = defaultdict(list)
    for change in changes:
        if change.owner:
            by_character[change.key].append(change)
    for own in by_character.values():
        yield from _fortune(own)


def gains(changes: Sequence[Logged]) -> Iterator[str]:
    """From the changes to one kind of row. Starting kit comes with no wording, and is left out."""
    for change in changes:
        if change.wording and change.op is Op.CREATE and change.owner:
            yield f"{change.owner.name}: {change.record['name']}"
        elif change.wording and "owner" in change.fields:
            yield _unprefixed(change)


def attributed(change: Logged) -> str:
    return f"{change.owner.name}: {_unprefixed(change)}" if change.owner else change.wording


def _unprefixed(change: Logged) -> str:
    return change.wording.removeprefix(f"{change.owner.name}: " if change.owner else "")


def _fortune(own: Sequence[Logged]) -> Iterator[tuple[Topic, str]]:
    name = [_name_after(change) for change in own][-1]
    if any(change.owner and not change.owner.name for change in own):
        yield Topic.PARTY, f"{name} joined the party"
    if any(change.fields.get("dead") == (False, True) for change in own):
        yield Topic.PARTY, f"{name} died"
    elif moved := [change.fields["retired"][1] for change in own if "retired" in change.fields]:
        yield Topic.PARTY, f"{name} {'retired' if moved[-1] else 'came back'}"
    adds = {
        field: [change for change in own if change.field == field and change.wording]
        for field in ("hp", "money", "level")
    }
    if hurts := [change for change in adds["hp"] if change.amount < 0]:
        fell = " and went down" if any(hurt.after == 0 for hurt in hurts) else ""
        yield Topic.INJURIES, f"{name} lost {-sum(hurt.amount for hurt in hurts)} HP{fell}"
    if profit := sum(change.amount for change in adds["money"]):
        yield Topic.LOOT, f"{name}: money {'up' if profit > 0 else 'down'} {abs(profit):,}"
    if sum(change.amount for change in adds["level"]) > 0:
        yield Topic.ADVANCES, f"{name} reached level {adds['level'][-1].after}"


def _name_after(change: Logged) -> str:
    assert change.owner
    name: str = change.fields["name"][1] if "name" in change.fields else change.owner.name
    return name
