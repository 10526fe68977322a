"""Where a submit's dice come from: the session's seal, or the player's own hand."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sessions.engine.audience import Audience, can_see
from sessions.engine.dice import BadScript, Dice, OutOfFaces, Scripted
from sessions.engine.records import Table
from sessions.engine.seals import Sealed
from sessions.engine.table_moves import REAL_DICE
from sessions.log import Desk


@dataclass(frozen=True)
class Hand:
    """Faces thrown on the table. If they run out, more are asked for, or else sealed ones used."""

    faces: tuple[int, ...] = ()
    seals_the_rest: bool = False


@contextmanager
def throwing(
    desk: Desk, table: Table, veil: Audience, token: str, hand: Hand | None
) -> Iterator[Dice]:
    session = desk.session
    sealed = Sealed(session.open_secret if veil.everyone else session.hidden_secret, token)
    bar = _bar_to_real_dice(desk, table, veil)
    if hand is None or (bar and hand.seals_the_rest):
        yield sealed
        return
    if bar and hand.faces:
        raise BadScript(bar)
    dice = Scripted(hand.faces, sealed if hand.seals_the_rest else None, screen=sealed)
    try:
        yield dice
    except OutOfFaces as short:
        # A move that throws no dice goes ahead, whatever the player meant to throw them with.
        if bar:
            raise BadScript(bar) from short
        raise
    dice.finish()


def _bar_to_real_dice(desk: Desk, table: Table, veil: Audience) -> str | None:
    if not table.option(REAL_DICE):
        return "The GM has turned real dice off."
    if not can_see(desk.seat.player, veil):
        return "A roll that is hidden from you cannot use your own dice."
    return None
