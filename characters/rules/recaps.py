"""Sentences for a session's recap, made from the logged changes to characters and their rows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sessions.engine.records import LoggedChange, Op, Topic


def character_recap(changes: Sequence[LoggedChange]) -> Iterator[tuple[Topic, str]]:
    """Yield each character's arrival, departure, injuries, money and levels, by topic."""
    by_character = defaultdict(list)
    for change in changes:
        if change.owner:
            by_character[change.key].append(change)
    for own in by_character.values():
        yield from _recap_of_one(own)


def gains(changes: Sequence[LoggedChange]) -> list[str]:
    """Return what was gained, from the changes to one kind of row.

    Starting gear is left out, because its changes have no wording. A thing that went through
    several hands is listed once, under its last owner.
    """
    last_owners, additions = {}, []
    for change in changes:
        if change.wording and change.op is Op.CREATE and change.owner:
            last_owners[change.key] = f"{change.owner.name}: {change.record['name']}"
        elif change.wording and "owner" in change.fields:
            last_owners[change.key] = _unprefixed(change)
        elif change.wording and change.field == "quantity" and change.amount > 0:
            additions.append(attributed(change))
    return [*last_owners.values(), *additions]


def attributed(change: LoggedChange) -> str:
    """Return a change's wording, with its owner's name in front."""
    return f"{change.owner.name}: {_unprefixed(change)}" if change.owner else change.wording


def _unprefixed(change: LoggedChange) -> str:
    return change.wording.removeprefix(f"{change.owner.name}: " if change.owner else "")


def _recap_of_one(own: Sequence[LoggedChange]) -> Iterator[tuple[Topic, str]]:
    last = own[-1]
    assert last.owner
    name = last.fields["name"][1] if "name" in last.fields else last.owner.name
    if movements := ", and ".join(_arrivals_and_departures(own)):
        yield Topic.PARTY, f"{name} {movements}"
    adds = {
        field: [change for change in own if change.field == field and change.wording]
        for field in ("hp", "money", "level")
    }
    if hurts := [change for change in adds["hp"] if change.amount < 0]:
        yield Topic.INJURIES, f"{name} lost {-sum(hurt.amount for hurt in hurts):,} HP"
    if profit := sum(change.amount for change in adds["money"]):
        yield Topic.LOOT, f"{name}: money {'up' if profit > 0 else 'down'} {abs(profit):,}"
    if sum(change.amount for change in adds["level"]) > 0:
        yield Topic.ADVANCES, f"{name} reached level {adds['level'][-1].after}"


def _arrivals_and_departures(own: Sequence[LoggedChange]) -> Iterator[str]:
    # The word "retired" is avoided, because a hireling who is dismissed has that flag too.
    is_new = any(change.owner and not change.owner.name for change in own)
    if is_new:
        yield "joined the party"
    if any(change.fields.get("dead") == (False, True) for change in own):
        yield "died"
    elif moved := [change.fields["retired"][1] for change in own if "retired" in change.fields]:
        if moved[-1]:
            yield "left" if is_new else "left the party"
        elif not is_new:
            yield "came back"
