"""What became of the characters in a session, in sentences for its recap."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sessions.engine.records import LoggedChange, Op, Topic


def character_recap(changes: Sequence[LoggedChange]) -> Iterator[tuple[Topic, str]]:
    """From the changes to the characters themselves."""
    by_character = defaultdict(list)
    for change in changes:
        if change.owner:
            by_character[change.key].append(change)
    for own in by_character.values():
        yield from _recap_of_one(own)


def gains(changes: Sequence[LoggedChange]) -> list[str]:
    """From the changes to one kind of row. Starting kit comes with no wording, and is left out.

    A thing that went through several hands is told once, where it ended up.
    """
    whereabouts, additions = {}, []
    for change in changes:
        if change.wording and change.op is Op.CREATE and change.owner:
            whereabouts[change.key] = f"{change.owner.name}: {change.record['name']}"
        elif change.wording and "owner" in change.fields:
            whereabouts[change.key] = _unprefixed(change)
        elif change.wording and change.field == "quantity" and change.amount > 0:
            additions.append(attributed(change))
    return [*whereabouts.values(), *additions]


def attributed(change: LoggedChange) -> str:
    return f"{change.owner.name}: {_unprefixed(change)}" if change.owner else change.wording


def _unprefixed(change: LoggedChange) -> str:
    return change.wording.removeprefix(f"{change.owner.name}: " if change.owner else "")


def _recap_of_one(own: Sequence[LoggedChange]) -> Iterator[tuple[Topic, str]]:
    name = [_name_after(change) for change in own][-1]
    if comings_and_goings := ", and ".join(_comings_and_goings(own)):
        yield Topic.PARTY, f"{name} {comings_and_goings}"
    adds = {
        field: [change for change in own if change.field == field and change.wording]
        for field in ("hp", "money", "level")
    }
    if hurts := [change for change in adds["hp"] if change.amount < 0]:
        yield Topic.INJURIES, f"{name} lost {-sum(hurt.amount for hurt in hurts)} HP"
    if profit := sum(change.amount for change in adds["money"]):
        yield Topic.LOOT, f"{name}: money {'up' if profit > 0 else 'down'} {abs(profit):,}"
    if sum(change.amount for change in adds["level"]) > 0:
        yield Topic.ADVANCES, f"{name} reached level {adds['level'][-1].after}"


def _comings_and_goings(own: Sequence[LoggedChange]) -> Iterator[str]:
    """A hireling who is dismissed or walks out is kept as retired too, so that word is not used."""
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


def _name_after(change: LoggedChange) -> str:
    assert change.owner
    name: str = change.fields["name"][1] if "name" in change.fields else change.owner.name
    return name
