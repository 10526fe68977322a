"""What the amendments share: taking an entry back, and making its move again."""

from collections.abc import Sequence
from typing import Any

from sessions.engine.audience import Player
from sessions.engine.dice import faces
from sessions.engine.log.content import UNDO, EntryContent
from sessions.engine.log.undo import enact, inverse, stands_on
from sessions.engine.play import Play, Scene
from sessions.engine.records import LoggedChange, Op
from sessions.engine.refusals import Refusal
from sessions.engine.running.bound import BoundMove
from sessions.log import LockedLog
from sessions.models import Entry, new_key
from sessions.storage.scans import scan


def blank_play(log: LockedLog, scene: Scene) -> Play[Any]:
    player = log.seat.player
    return Play(scene, faces(), player=player, actor=None, action=log.next_seq, new_key=new_key)


def bind_again(scene: Scene, player: Player, content: EntryContent) -> BoundMove:
    heading = content.heading
    return BoundMove.of(
        scene, player, heading.replays or heading.move, heading.prompt or heading.subject
    )


def take_back(log: LockedLog, play: Play[Any], entries: Sequence[Entry]) -> None:
    """Reverse what the entries changed, last first."""
    made = []
    for entry in entries:
        pairs = entry.content.changes_by_audience()
        own = [pair for pair in pairs if not _has_been_adopted(log, play.scene, entry, pair[0])]
        _refuse_if_built_on(log, entry, [change for change, _ in own], ignoring=entries)
        made += own
    enact(play, [(inverse(change), audience) for change, audience in reversed(made)])


def _has_been_adopted(log: LockedLog, scene: Scene, entry: Entry, change: LoggedChange) -> bool:
    """Even an entry that is undone counts, since it may be brought back."""
    record = scene.find(change.key)
    if not (change.op is Op.CREATE and record and record.is_common):
        return False
    return log.campaign.entries.after(entry.seq).mentioning_any([change.key]).exists()


def _refuse_if_built_on(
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
