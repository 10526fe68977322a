"""Signing in from a browser that already has seats of its own."""

from contextlib import suppress
from typing import Any

from sessions import seats
from sessions.log import SeatGone
from sessions.models import Seat


def held_by(user: Any) -> list[Seat]:
    return list(Seat.objects.held_by(user).select_related("campaign"))


def clashes(browser: Any, account: Any) -> list[Seat]:
    """The browser's seats that cannot come along, since nobody has two at one table."""
    tables = {seat.campaign_id for seat in Seat.objects.held_by(account)}
    return [seat for seat in held_by(browser) if seat.campaign_id in tables]


def move_seats(browser: Any, account: Any) -> list[tuple[Seat, str]]:
    """Each seat goes to the account. Any that cannot is returned, with a recovery code."""
    left = []
    for seat in held_by(browser):
        with suppress(SeatGone):
            if not seats.bring_along(seat, account):
                left.append((seat, seats.offer_recovery(seat, seat)))
    return left
