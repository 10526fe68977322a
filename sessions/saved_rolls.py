"""A seat's own buttons for the dice box. They change no game, so they stay out of the log."""

from sessions.engine.notation import Notation
from sessions.engine.refusals import Refusal
from sessions.log import locked_log
from sessions.models import Seat

MOST_SAVED = 12


def save(seat: Seat, notation: Notation) -> None:
    with locked_log(seat):
        if seat.saved_rolls.exclude(notation=str(notation)).count() >= MOST_SAVED:
            raise Refusal(f"You can keep {MOST_SAVED} buttons. Remove one first.")
        seat.saved_rolls.get_or_create(campaign=seat.campaign, notation=str(notation))


def remove(seat: Seat, key: str) -> None:
    with locked_log(seat):
        seat.saved_rolls.filter(key=key).delete()
