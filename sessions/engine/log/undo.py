"""Taking logged changes back, on the scene as it is now."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace as with_changes
from typing import Any

from msgspec import convert, to_builtins
from msgspec.structs import replace

from sessions.engine.audience import GM_ONLY, Audience
from sessions.engine.log.content import EntryContent
from sessions.engine.play import Play, Scene
from sessions.engine.records import KINDS, TABLE, Change, LoggedChange, Op, Record
from sessions.engine.refusals import Refusal, SecretRefusal

_UNDONE = "Undone: "
_OPPOSITES = {Op.CREATE: Op.REMOVE, Op.REMOVE: Op.CREATE}


def inverse(change: LoggedChange) -> LoggedChange:
    wording = (
        change.wording.removeprefix(_UNDONE) if change.is_reversal else _UNDONE + change.wording
    )
    return replace(
        change,
        op=_OPPOSITES.get(change.op, change.op),
        wording=change.wording and wording,
        is_reversal=not change.is_reversal,
        amount=-change.amount,
        after=change.before,
        fields={name: (new, old) for name, (old, new) in change.fields.items()},
    )


def enact(play: Play[Any], changes: Iterable[tuple[LoggedChange, Audience]]) -> None:
    """Make them all on the scene as it is now, or refuse. An add moves by its difference."""
    start, play.is_correction = play.scene, True
    for logged, audience in changes:
        with _keeping_secret(audience):
            change = _as_of_now(play.scene, logged, audience)
        play.apply(with_changes(change, is_reversal=logged.is_reversal))
    touched = (key for each in play.changes for key in (each.record.key, *each.record.needs))
    for key in dict.fromkeys([*touched, TABLE]):
        if record := play.scene.find(key):
            with _keeping_secret(play.scene.audience(record)):
                play.scene.check(record)
    start.settle(play)


@contextmanager
def _keeping_secret(audience: Audience) -> Iterator[None]:
    """A refusal that is about something of the GM's is the GM's too."""
    try:
        yield
    except Refusal as refusal:
        if audience != GM_ONLY:
            raise
        raise SecretRefusal(str(refusal)) from refusal


def stands_on(later: EntryContent, change: LoggedChange) -> bool:
    """Whether a later entry took the change for granted, or wrote over it."""
    if "minute" in change.fields and any(other.sets_a_time for other in later.changes):
        return True
    if change.op is Op.CREATE:
        return bool(later.changes) and change.key in later.keys
    if change.field in KINDS[change.kind].zero_matters and _has_a_sequel(change, later):
        return True
    return any(_clash(change, other) for other in later.changes if other.key == change.key)


def _has_a_sequel(change: LoggedChange, later: EntryContent) -> bool:
    made = (each for each in later.changes if each.op is Op.CREATE)
    return any(convert(each.record, KINDS[each.kind]).depends_on(change) for each in made)


def _clash(change: LoggedChange, later: LoggedChange) -> bool:
    """Two adds can be made in either order, unless a vital number was at 0 along the way."""
    if later.op is Op.REMOVE:
        return True
    if change.op is Op.ADD and later.op is Op.ADD:
        is_vital = change.field == later.field and change.field in KINDS[change.kind].zero_matters
        return is_vital and 0 in (change.before, change.after, later.after)
    return bool(_slots(change) & _slots(later))


def _slots(change: LoggedChange) -> set[tuple[str, ...]]:
    """What it writes. Each key of a dictionary, such as the house rules, stands alone."""
    slots: set[tuple[str, ...]] = {(change.field,)} if change.field else set()
    for name, (old, new) in change.fields.items():
        slots |= {(name, key) for key in _differing(old, new)} or {(name,)}
    return slots


def _differing(old: Any, new: Any) -> list[str]:
    is_mapping = isinstance(old, dict) and isinstance(new, dict)
    return [key for key in old | new if old.get(key) != new.get(key)] if is_mapping else []


def _as_of_now(scene: Scene, logged: LoggedChange, audience: Audience) -> Change:
    before = scene.find(logged.key)
    if logged.op is Op.CREATE:
        record = _rebuilt(scene, logged.kind, logged.record)
        if before:
            raise Refusal(f"{_called(before)} is already there.")
        return Change(Op.CREATE, record, logged.wording, audience, owner=scene.actor(record))
    if before is None:
        raise Refusal(f"The {logged.kind.replace('-', ' ')} is no longer there.")
    owner = scene.actor(before)
    if logged.op is Op.REMOVE:
        _refuse_if_needed(scene, before, logged)
        return Change(Op.REMOVE, before, logged.wording, audience, owner=owner)
    values = _added(before, logged) if logged.op is Op.ADD else _set(before, logged)
    record = _rebuilt(scene, logged.kind, to_builtins(before) | values)
    wording = logged.wording
    if logged.label:
        wording = f"{logged.label} {getattr(before, logged.field)} → {values[logged.field]}"
    is_total = logged.op is Op.SET and bool(logged.field)
    return Change(
        logged.op, record, wording, audience, before, owner, logged.label, is_total=is_total
    )


def _rebuilt(scene: Scene, kind: str, values: dict[str, Any]) -> Record:
    record = convert(values, KINDS[kind])
    if not all(scene.find(key) for key in record.needs):
        raise Refusal(f"{_called(record)} belongs to something that is no longer there.")
    return record


def _refuse_if_needed(scene: Scene, record: Record, logged: LoggedChange) -> None:
    if record != convert(logged.record, type(record)):
        raise Refusal(f"{_called(record)} has changed since.")
    if needy := next((each for each in scene.records if record.key in each.needs), None):
        raise Refusal(f"{_called(needy)} depends on it.")


def _added(record: Record, logged: LoggedChange) -> dict[str, Any]:
    now = getattr(record, logged.field)
    after, name = now + logged.amount, logged.label or logged.field.replace("_", " ").upper()
    if after < 0 and logged.field not in record.signed:
        raise Refusal(f"{name} is {now}, and cannot fall by {-logged.amount}.")
    is_crossing_anew = (not now, not after) != (not logged.before, not logged.after)
    if logged.field in record.zero_matters and is_crossing_anew:
        raise Refusal(f"{name} would go from {now} to {after}, which changes what happened since.")
    return {logged.field: after}


def _set(record: Record, logged: LoggedChange) -> dict[str, Any]:
    now, values = to_builtins(record), {}
    for name, (old, new) in logged.fields.items():
        if keys := _differing(old, new):
            is_as_it_was = all(now[name].get(key) == old.get(key) for key in keys)
            others = {key: value for key, value in now[name].items() if key not in keys}
            values[name] = others | {key: new[key] for key in keys if key in new}
        else:
            is_as_it_was = record == convert(now | {name: old}, type(record))
            values[name] = new
        if not is_as_it_was:
            raise Refusal(f"{_called(record)} has changed since.")
    return values


def _called(record: Record) -> str:
    return getattr(record, "name", "") or f"The {record.kind}"
