"""Choosing a move's dice: the session's sealed ones, or real ones that the player threw."""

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
    """The faces that a player threw on real dice."""

    faces: tuple[int, ...] = ()
    seals_the_rest: bool = False  # If the faces run out, use sealed dice and do not ask for more.


@contextmanager
def dice_for(
    log: LockedLog, table: Table, audience: Audience, token: str, real_faces: RealFaces | None
) -> Iterator[Dice]:
    """Yield the dice for one move. Raise `BadScript` if the real faces cannot be used."""
    session = log.session
    sealed = Sealed(session.open_secret if audience.everyone else session.hidden_secret, token)
    forbidden = _why_no_real_dice(log, table, audience)
    if real_faces is None or (forbidden and real_faces.seals_the_rest):
        yield sealed
        return
    if forbidden and real_faces.faces:
        raise BadScript(forbidden)
    dice = Scripted(real_faces.faces, sealed if real_faces.seals_the_rest else None, screen=sealed)
    try:
        yield dice
    except OutOfFaces as error:
        # Refuse only now, because a move that throws no dice goes ahead in any case.
        if forbidden:
            raise BadScript(forbidden) from error
        raise
    dice.finish()


def _why_no_real_dice(log: LockedLog, table: Table, audience: Audience) -> str | None:
    if not table.option(REAL_DICE):
        return "The GM has turned real dice off."
    if not can_see(log.seat.player, audience):
        return "A roll that is hidden from you cannot use your own dice."
    return None


def log_unfinished(
    log: LockedLog, bound: BoundMove, choices: Choices, play: Play[Any], audience: Audience
) -> None:
    """Log the real dice that met a hidden number, in a move that then stopped short.

    What is asked for next, or refused, tells the player how those faces did. With no entry, they
    could try one face after another until they had found the number. The entry changes nothing, and
    is not written twice in a row for the same faces.
    """
    if not (tried := _dice_tried_against_secrets(play)):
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


def _dice_tried_against_secrets(play: Play[Any]) -> Sequence[Die]:
    """Return the real dice up to the last thing that happened out of the player's sight."""
    lines = list(play.lines)
    if all(can_see(play.player, change.audience) for change in play.changes):
        while lines and can_see(play.player, lines[-1].audience):
            lines.pop()
    return [die for line in lines for die in line.dice if die.source is Source.TYPED]
