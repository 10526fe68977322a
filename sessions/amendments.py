"""An action as the log has it now: its entries, and the marks that they bear."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from textwrap import shorten
from typing import Any

from sessions import registry
from sessions.engine.audience import EVERYONE, Audience, Player
from sessions.engine.dice import BadScript, faces
from sessions.engine.log.bodies import Body, Disclosure, EntryBuilder, Mark, Marking, build_entry
from sessions.engine.log.content import OVERRULE, PIN, REVEAL, UNDO, EntryContent
from sessions.engine.log.replays import AsLogged, Overruled, Ruling, rulings
from sessions.engine.log.secrets import bring_into_the_open, for_making_again, hold_back, questions
from sessions.engine.log.undo import enact, inverse, stands_on
from sessions.engine.play import Play, Scene
from sessions.engine.records import LoggedChange, Op
from sessions.engine.refusals import NotYours, Refusal, SecretRefusal
from sessions.engine.running.bound import BoundMove
from sessions.engine.table_moves import talk
from sessions.log import IdempotencyKey, LockedLog, locked_log
from sessions.models import Campaign, Entry, Seat, new_key
from sessions.real_dice import RealFaces, dice_for
from sessions.storage.scans import scan


@dataclass(frozen=True)
class Action:
    """`marks` holds those of every entry, by its `seq`."""

    entries: Sequence[Entry]
    marks: Mapping[int, set[Mark]]

    @classmethod
    def of(cls, entry: Entry) -> "Action":
        entries = entry.whole_action()
        return cls(entries, entry.campaign.marks_on(entries))

    @property
    def opening(self) -> Entry:
        return self.entries[0]

    @property
    def is_overruled(self) -> bool:
        return any(Mark.OVERRULED in each for each in self.marks.values())

    def onward_from(self, first: Entry) -> list[Entry]:
        """That entry and its sequels, but for any that are undone."""
        onward = (entry for entry in self.entries if _is_about(entry) >= first.seq)
        return [entry for entry in onward if Mark.UNDONE not in self.marks[entry.seq]]


def _is_about(entry: Entry) -> int:
    """A reveal is a sequel of what it reveals, however late it came."""
    return entry.content.disclosure.seq if entry.content.disclosure else entry.seq


def blank_play(log: LockedLog, scene: Scene) -> Play[Any]:
    player = log.seat.player
    return Play(scene, faces(), player=player, actor=None, action=log.next_seq, new_key=new_key)


def _bind_again(scene: Scene, player: Player, content: EntryContent) -> BoundMove:
    heading = content.heading
    return BoundMove.of(
        scene, player, heading.replays or heading.move, heading.prompt or heading.subject
    )


def _take_back(log: LockedLog, play: Play[Any], entries: Sequence[Entry]) -> None:
    """Reverse what the entries changed, last first."""
    made = []
    for entry in entries:
        pairs = entry.content.changes_by_audience()
        own = [pair for pair in pairs if not _is_used_later(log, play.scene, entry, pair[0])]
        _require_not_built_on(log, entry, [change for change, _ in own], ignoring=entries)
        made += own
    enact(play, [(inverse(change), audience) for change, audience in reversed(made)])


def _is_used_later(log: LockedLog, scene: Scene, entry: Entry, change: LoggedChange) -> bool:
    """Even an entry that is undone counts, since it may be brought back."""
    record = scene.find(change.key)
    if not (change.op is Op.CREATE and record and record.is_common):
        return False
    return log.campaign.entries.after(entry.seq).mentioning_any([change.key]).exists()


def _require_not_built_on(
    log: LockedLog, since: Entry, changes: Sequence[LoggedChange], *, ignoring: Sequence[Entry]
) -> None:
    """Values alone cannot tell: a later entry may have put a field back as it found it."""
    if not changes:
        return
    campaign = log.campaign
    later = campaign.entries.after(since.seq).standing(campaign)
    for entry in scan(later.mentioning_any({each.key for each in changes}), newest_first=True):
        if entry in ignoring or entry.content.move == UNDO:
            continue
        if any(stands_on(entry.content, change) for change in changes):
            seen = entry.content_for(log.seat.player)
            named = f" ({seen.summary(entry.who)})" if seen.title else ""
            raise Refusal(f"Entry {entry.seq}{named} has built on it since.")


def undo(seat: Seat, target: Entry, token: str) -> Entry:
    idempotency_key = IdempotencyKey(token, [UNDO, target.seq])
    with locked_log(seat) as log:
        if earlier := log.entry_for(idempotency_key):
            return earlier
        scene = registry.load_scene(log.campaign)
        action = _vetted(seat, target, scene)
        entries, play = _entries_to_undo(seat, target, action), blank_play(log, scene)
        try:
            _take_back(log, play, entries)
        except Refusal as refusal:
            is_secret = isinstance(refusal, SecretRefusal) and not seat.is_gm
            reason = "Something behind the GM's screen is in the way." if is_secret else refusal
            raise Refusal(f"Entry {target.seq} cannot be undone. {reason}") from refusal
        markings = _undo_markings(entries)
        _describe_undo(play, log.campaign, markings)
        registry.save(log.campaign, play.changes)
        heading = Body(move=UNDO, title=f"undoes entry {target.seq}", markings=markings)
        return log.append(EntryBuilder(heading).tell(play).parts(), idempotency_key)


def _entries_to_undo(seat: Seat, target: Entry, action: Action) -> list[Entry]:
    """The whole action, unless that would let a player take back what someone else began."""
    is_theirs = seat.is_gm or action.opening.seat_id == seat.pk
    return action.onward_from(action.opening if is_theirs else target)


def require_undoable(seat: Seat, target: Entry, scene: Scene) -> None:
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
    if later := _later_amendment(seat.campaign, target):
        since = f"entry {later.seq} has dealt with the same thing since"
        raise Refusal(f"Entry {target.seq} cannot be undone, because {since}.")
    return action


def _later_amendment(campaign: Campaign, target: Entry) -> Entry | None:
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


def _describe_undo(play: Play[Any], campaign: Campaign, markings: Sequence[Marking]) -> None:
    """The undo of an undo names the move that comes back, and not the undo."""
    is_undone = {each.seq: each.on for each in markings if each.mark is Mark.UNDONE}
    for entry in campaign.entries.filter(seq__in=is_undone).order_by("seq"):
        if entry.content.move != UNDO:
            verb = "Takes back" if is_undone[entry.seq] else "Brings back"
            play.say(f"{verb}: {entry.content.summary(entry.who)}", to=entry.parts[0].audience)


def _undo_markings(entries: Sequence[Entry]) -> list[Marking]:
    """What the action said of other entries is taken back too. What it revealed stays seen."""
    said = (marking for entry in entries for marking in entry.content.markings)
    return [
        *(Marking(entry.seq, Mark.UNDONE) for entry in entries),
        *(Marking(each.seq, each.mark, not each.on) for each in said if each.mark != Mark.REVEALED),
    ]


def reveal(gm: Seat, target: Entry, token: str) -> Entry:
    """It joins the target's action, so that an undo of the target takes those changes back."""
    idempotency_key = IdempotencyKey(token, [REVEAL, target.seq])
    with locked_log(gm) as log:
        if earlier := log.entry_for(idempotency_key):
            return earlier
        require_revealable(target)
        _require_earlier_revealed(target)
        play = _replay_in_the_open(log, target)
        registry.save(log.campaign, play.changes)
        markings = [Marking(target.seq, Mark.REVEALED)]
        bodies = EntryBuilder(
            Body(move=REVEAL, title=f"reveals entry {target.seq}", markings=markings)
        )
        for part, body in zip(target.parts, target.content.bodies, strict=True):
            if body.meant_for:
                told = Disclosure(target.seq, target.seat.key, target.who, [part])
                bodies[body.meant_for].disclosure = told
        return log.append(bodies.tell(play).parts(), idempotency_key, action=target.action)


def require_revealable(target: Entry) -> None:
    if not target.content.can_be_revealed:
        raise Refusal(f"Entry {target.seq} is not hidden.")
    if marks := target.marks() - {Mark.PINNED}:
        raise Refusal(f"Entry {target.seq} has been {' and '.join(sorted(marks))}.")


def _require_earlier_revealed(target: Entry) -> None:
    """An answer's changes are made after those of the move that asked."""
    action = Action.of(target)
    for entry in action.entries if target.content.held else ():
        is_waiting = entry.content.held and action.marks[entry.seq] <= {Mark.PINNED}
        if entry.seq < target.seq and is_waiting:
            raise Refusal(f"Entry {target.seq} follows from entry {entry.seq}. Reveal that first.")


def _replay_in_the_open(log: LockedLog, target: Entry) -> Play[Any]:
    """The move is made again as it was rolled, so that every rule has its say on the present.

    If it cannot be, the entry is still revealed, and changes nothing.
    """
    scene, content = registry.load_scene(log.campaign), target.content
    told = blank_play(log, scene)
    still_asks = any(scene.find(each.key) for each in questions(content.changes, Op.CREATE))
    if not (content.held or still_asks):
        return told
    dice = AsLogged(content)
    with suppress(Refusal):
        bound = _bind_again(for_making_again(scene, content.changes), target.seat.player, content)
        play = bound.resolve(dice, content.inputs, action=target.action, new_key=new_key)
        if dice.has_matched:
            unrolled = (line for line in play.lines if not (line.dice or line.verdict))
            play.lines = [line for line in unrolled if line.text not in content.said]
            bring_into_the_open(play, scene, content.changes)
            return play
    # The reason is left out, since it might name what only the GM may know.
    told.say("Too much has changed since then, so this changes no sheet")
    return told


@dataclass(frozen=True)
class Decision:
    """One of the entry's `rulings` by its id or, with none, a result that is only `words`."""

    ruling: str
    words: str
    token: str
    real_faces: RealFaces | None = None


def overrule(gm: Seat, target: Entry, decision: Decision) -> Entry:
    idempotency_key = IdempotencyKey(decision.token, [OVERRULE, target.seq, decision])
    with locked_log(gm) as log:
        if earlier := log.entry_for(idempotency_key):
            return earlier
        require_overrulable(target)
        entries, audience = Action.of(target).onward_from(target), _audience_of(target)
        try:
            bodies = _apply_decision(log, entries, audience, decision)
        except BadScript:
            raise
        except Refusal as refusal:
            raise Refusal(f"Entry {target.seq} cannot be overruled. {refusal}") from refusal
        markings = [Marking(entry.seq, Mark.OVERRULED) for entry in entries]
        notice = Body(move=OVERRULE, title=f"overrules entry {target.seq}", markings=markings)
        heading = bodies[EVERYONE]
        heading.move, heading.replays = OVERRULE, heading.move
        heading.title = f"{notice.title}: {target.content.summary(target.who)}"
        # That the GM overruled something is public, even when the roll is not.
        return log.append([*bodies.parts(audience), notice.part(EVERYONE)], idempotency_key)


def require_overrulable(target: Entry) -> None:
    if target.content.move == OVERRULE:
        raise Refusal("To change an overruling, undo it and overrule again.")
    if not target.content.dice:
        raise Refusal(f"Entry {target.seq} threw no dice.")
    if marks := target.marks() & {Mark.UNDONE, Mark.OVERRULED}:
        raise Refusal(f"Entry {target.seq} has been {' and '.join(sorted(marks))}.")


def possible_rulings(target: Entry) -> dict[str, Ruling]:
    return {ruling.id: ruling for ruling in rulings(target.content, registry.rolls)}


def _audience_of(target: Entry) -> Audience:
    return EVERYONE if Mark.REVEALED in target.marks() else target.parts[0].audience


def _apply_decision(
    log: LockedLog, entries: Sequence[Entry], audience: Audience, decision: Decision
) -> EntryBuilder:
    """`entries` are the one that is overruled, and then its sequels."""
    target = entries[0]
    undoing = blank_play(log, registry.load_scene(log.campaign))
    _take_back(log, undoing, entries)
    if not decision.ruling:
        undoing.say(f"The GM rules: {decision.words}")
        registry.save(log.campaign, undoing.changes)
        return EntryBuilder(Body(actor=target.content.actor)).tell(undoing)
    content = target.content
    bound = _bind_again(undoing.scene, log.seat.player, content)
    with dice_for(log, bound.scene.table, audience, decision.token, decision.real_faces) as fresh:
        dice = Overruled(content, possible_rulings(target)[decision.ruling], fresh)
        play = bound.resolve(dice, content.inputs, action=log.next_seq, new_key=new_key)
    if not dice.has_ruled:
        raise Refusal("As things stand now, the move would not make that roll.")
    if decision.words:
        play.say(f"The GM's reason: {decision.words}")
    held = hold_back(bound, play, audience)
    play.changes[:0] = undoing.changes
    registry.save(log.campaign, play.changes)
    return build_entry(bound, content.inputs, play, audience, held)


def pin(seat: Seat, target: Entry, token: str, *, on: bool) -> Entry | None:
    """If someone else got there first, there is nothing to write."""
    idempotency_key = IdempotencyKey(token, [PIN, target.seq, on])
    with locked_log(seat) as log:
        if earlier := log.entry_for(idempotency_key):
            return earlier
        require_pinnable(target)
        if on == (Mark.PINNED in target.marks()):
            return None
        title = f"{'pins' if on else 'unpins'} entry {target.seq}: "
        body = Body(
            move=PIN,
            title=title + _gist(target),
            markings=[Marking(target.seq, Mark.PINNED, on)],
        )
        return log.append([body.part(EVERYONE)], idempotency_key)


def _gist(entry: Entry) -> str:
    words = entry.content.said if entry.content.move == talk.id else []
    return shorten(" ".join([entry.content.summary(entry.who), *words]), 140, placeholder="…")


def require_pinnable(target: Entry) -> None:
    if not target.parts[0].audience.everyone:
        raise Refusal("Pins are for everyone, so a hidden entry takes none. Pin its reveal.")
    if target.content.move == PIN:
        raise Refusal("A pin cannot be pinned.")
