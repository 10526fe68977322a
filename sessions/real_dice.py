"""Where a submit's dice come from: the session's seal, or the player's own hand."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sessions.engine.audience import EVERYONE, Audience, can_see
from sessions.engine.dice import BadScript, Dice, Die, OutOfFaces, Scripted, Source
from sessions.engine.inputs import Choices
from sessions.engine.log.bodies import build_entry
from sessions.engine.log.content import UNFINISHED, EntryContent
from sessions.engine.play import Play
from sessions.engine.records import Table
from sessions.engine.running.bound import BoundMove
from sessions.engine.seals import Sealed
from sessions.engine.table_moves import REAL_DICE
from sessions.log import LockedLog
from sessions.models import new_key


@dataclass(frozen=True)
class RealFaces:
    """Faces thrown on the table. If they run out, more are asked for, or else sealed ones used."""

    faces: tuple[int, ...] = ()
    seals_the_rest: bool = False


@contextmanager
def dice_for(
    log: LockedLog, table: Table, audience: Audience, token: str, real_faces: RealFaces | None
) -> Iterator[Dice]:
    session = log.session
    sealed = Sealed(session.open_secret if audience.everyone else session.hidden_secret, token)
    bar = _bar_to_real_dice(log, table, audience)
    if real_faces is None or (bar and real_faces.seals_the_rest):
        yield sealed
        return
    if bar and real_faces.faces:
        raise BadScript(bar)
    dice = Scripted(real_faces.faces, sealed if real_faces.seals_the_rest else None, screen=sealed)
    try:
        yield dice
    except OutOfFaces as short:
        # A move that throws no dice goes ahead, whatever the player meant to throw them with.
        if bar:
            raise BadScript(bar) from short
        raise
    dice.finish()


def _bar_to_real_dice(log: LockedLog, table: Table, audience: Audience) -> str | None:
    if not table.option(REAL_DICE):
        return "The GM has turned real dice off."
    if not can_see(log.seat.player, audience):
        return "A roll that is hidden from you cannot use your own dice."
    return None


def log_unfinished(
    log: LockedLog, bound: BoundMove, choices: Choices, play: Play[Any], audience: Audience
) -> None:
    """It changes nothing, and is not written twice running for the same faces."""
    if not (tried := _tried_against_secrets(play)):
        return
    note = Play(
        bound.scene, Scripted(()), player=bound.player, actor=play.actor, action=0, new_key=new_key
    )
    note.title = play.title or bound.move.label
    note.say(f"Real dice so far: {', '.join(die.shown or str(die.face) for die in tried)}")
    bodies = build_entry(bound, choices, note, audience)
    bodies[EVERYONE].move = UNFINISHED
    parts = bodies.parts(audience)
    last = log.campaign.entries.filter(seat=log.seat).order_by("seq").last()
    if not last or last.content.bodies != EntryContent(parts).bodies:
        log.append(parts)


def _tried_against_secrets(play: Play[Any]) -> Sequence[Die]:
    """The typed dice up to the last thing that happened out of the player's sight."""
    lines = list(play.lines)
    if all(can_see(play.player, change.audience) for change in play.changes):
        while lines and can_see(play.player, lines[-1].audience):
            lines.pop()
    return [die for line in lines for die in line.dice if die.source is Source.TYPED]
