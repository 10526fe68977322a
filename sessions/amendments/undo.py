"""Undo: an entry that reverses a whole action, and leaves its dice in view."""

from collections.abc import Sequence
from typing import Any

from sessions import registry
from sessions.amendments.actions import Action
from sessions.amendments.standing import blank_play, take_back
from sessions.engine.log.bodies import Body, EntryBuilder, Mark, Marking
from sessions.engine.log.content import OVERRULE, PIN, REVEAL, UNDO
from sessions.engine.play import Play, Scene
from sessions.engine.refusals import NotYours, Refusal, SecretRefusal
from sessions.log import IdempotencyKey, locked_log
from sessions.models import Campaign, Entry, Seat
from sessions.storage.scans import scan


def undo(seat: Seat, target: Entry, token: str) -> Entry:
    idempotency_key = IdempotencyKey(token, [UNDO, target.seq])
    with locked_log(seat) as log:
        if earlier := log.entry_for(idempotency_key):
            return earlier
        scene = registry.load_scene(log.campaign)
        action = _vetted(seat, target, scene)
        entries, play = _reach(seat, target, action), blank_play(log, scene)
        try:
            take_back(log, play, entries)
        except Refusal as refusal:
            is_secret = isinstance(refusal, SecretRefusal) and not seat.is_gm
            reason = "Something behind the GM's screen is in the way." if is_secret else refusal
            raise Refusal(f"Entry {target.seq} cannot be undone. {reason}") from refusal
        markings = _markings(entries)
        _say_what(play, log.campaign, markings)
        registry.save(log.campaign, play.changes)
        heading = Body(move=UNDO, title=f"undoes entry {target.seq}", markings=markings)
        return log.append(EntryBuilder(heading).tell(play).parts(), idempotency_key)


def _reach(seat: Seat, target: Entry, action: Action) -> list[Entry]:
    """The whole action, unless that would let a player take back what someone else began."""
    is_theirs = seat.is_gm or action.opening.seat_id == seat.pk
    return action.onward_from(action.opening if is_theirs else target)


def vet(seat: Seat, target: Entry, scene: Scene) -> None:
    """Refuse an undo that this seat may not ask for."""
    _vetted(seat, target, scene)


def _vetted(seat: Seat, target: Entry, scene: Scene) -> Action:
    """The target's action, which the checks have to read anyway."""
    if not (seat.is_gm or _is_their_last(seat, target)):
        raise NotYours("You can undo only your own last entry. The GM can undo any.")
    if not target.content.can_be_undone:
        raise Refusal("Reveals, pins, session ends and seat changes cannot be undone.")
    actor = target.content.actor and scene.find(target.content.actor.key)
    if actor and not seat.is_gm and seat.key not in scene.seats_of(actor):
        raise NotYours("That character is no longer yours.")
    action = Action.of(target)
    if Mark.UNDONE in action.marks[target.seq]:
        raise Refusal(f"Entry {target.seq} is undone already.")
    if action.is_overruled:
        raise Refusal(f"Entry {target.seq} was overruled. Undo the overruling first.")
    if later := _amended_since(seat.campaign, target):
        since = f"entry {later.seq} has dealt with the same thing since"
        raise Refusal(f"Entry {target.seq} cannot be undone, because {since}.")
    return action


def _amended_since(campaign: Campaign, target: Entry) -> Entry | None:
    """An amendment is taken back only while it is the last word on what it amended."""
    amended = {marking.seq for marking in target.content.markings}
    later = campaign.entries.after(target.seq).mentioning_any([UNDO, OVERRULE, REVEAL])
    for entry in scan(later, newest_first=True) if amended else ():
        if any(each.seq in amended and each.mark != Mark.PINNED for each in entry.content.markings):
            return entry
    return None


def _is_their_last(seat: Seat, target: Entry) -> bool:
    since = seat.campaign.entries.after(target.seq).filter(seat=seat)
    return target.seat_id == seat.pk and all(each.content.move == PIN for each in scan(since))


def _say_what(play: Play[Any], campaign: Campaign, markings: Sequence[Marking]) -> None:
    """The undo of an undo names the move that comes back, and not the undo."""
    is_undone = {each.seq: each.on for each in markings if each.mark is Mark.UNDONE}
    for entry in campaign.entries.filter(seq__in=is_undone).order_by("seq"):
        if entry.content.move != UNDO:
            verb = "Takes back" if is_undone[entry.seq] else "Brings back"
            play.say(f"{verb}: {entry.content.summary(entry.who)}", to=entry.parts[0].audience)


def _markings(entries: Sequence[Entry]) -> list[Marking]:
    """What the action said of other entries is taken back too. What it revealed stays seen."""
    said = (marking for entry in entries for marking in entry.content.markings)
    return [
        *(Marking(entry.seq, Mark.UNDONE) for entry in entries),
        *(Marking(each.seq, each.mark, not each.on) for each in said if each.mark != Mark.REVEALED),
    ]
