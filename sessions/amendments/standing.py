"""What the amendments share: taking an entry back, and making its move again."""

from collections.abc import Sequence
from typing import Any

from sessions.engine.audience import Player
from sessions.engine.changes import Logged, Op
from sessions.engine.dice import faces
from sessions.engine.moves import Call
from sessions.engine.play import Play, Scene
from sessions.engine.readings import UNDO, Reading
from sessions.engine.refusals import Refusal
from sessions.engine.reversal import enact, inverse, stands_on
from sessions.log import Desk
from sessions.models import Entry, new_key
from sessions.scans import scan


def blank_play(desk: Desk, scene: Scene) -> Play[Any]:
    player = desk.seat.player
    return Play(scene, faces(), player=player, actor=None, action=desk.next_seq, new_key=new_key)


def call_again(scene: Scene, player: Player, reading: Reading) -> Call:
    heading = reading.heading
    return Call.of(
        scene, player, heading.replays or heading.move, heading.prompt or heading.subject
    )


def take_back(desk: Desk, play: Play[Any], entries: Sequence[Entry]) -> None:
    """Reverse what the entries changed, last first."""
    made = []
    for entry in entries:
        pairs = entry.reading.changes_by_audience()
        own = [pair for pair in pairs if not _has_been_adopted(desk, play.scene, entry, pair[0])]
        _refuse_if_built_on(desk, entry, [change for change, _ in own], ignoring=entries)
        made += own
    enact(play, [(inverse(change), audience) for change, audience in reversed(made)])


def _has_been_adopted(desk: Desk, scene: Scene, entry: Entry, change: Logged) -> bool:
    """Even an entry that is undone counts, since it may be brought back."""
    record = scene.find(change.key)
    if not (change.op is Op.CREATE and record and record.is_common):
        return False
    return desk.campaign.entries.after(entry.seq).mentioning_any([change.key]).exists()


def _refuse_if_built_on(
    desk: Desk, since: Entry, changes: Sequence[Logged], *, ignoring: Sequence[Entry]
) -> None:
    """Values alone cannot tell: a later entry may have put a field back as it found it."""
    if not changes:
        return
    campaign = desk.campaign
    later = campaign.entries.after(since.seq).standing(campaign)
    for entry in scan(later.mentioning_any({each.key for each in changes}), newest_first=True):
        if entry in ignoring or entry.reading.move == UNDO:
            continue
        if any(stands_on(entry.reading, change) for change in changes):
            seen = entry.read_by(desk.seat.player)
            named = f" ({seen.summary(entry.who)})" if seen.title else ""
            raise Refusal(f"Entry {entry.seq}{named} has built on it since.")
