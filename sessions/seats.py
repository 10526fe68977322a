"""Joining a campaign, leaving it, and getting back in."""

from typing import Any

from sessions.campaigns import notice
from sessions.engine.entries import digest
from sessions.engine.names import same_name
from sessions.engine.refusals import Refusal
from sessions.log import Desk, SeatGone, Ticket, locked, writing
from sessions.models import Campaign, Seat, new_code

MOST_SEATS = 50


def vet(campaign: Campaign, name: str) -> None:
    """Refuse a newcomer whom the table has no room for, or could not tell from another."""
    names = campaign.seats.at_the_table().values_list("name", flat=True)
    if len(names) >= MOST_SEATS:
        raise Refusal(f"This table is full: it has {MOST_SEATS} seats.")
    if any(same_name(taken, name) for taken in names):
        raise Refusal(
            f"{name} already has a seat here. If that is you, ask the GM for a recovery link."
        )


def join(campaign: Campaign, user: Any, name: str) -> Seat:
    with locked(campaign):
        if user and (own := campaign.seats.held_by(user).first()):
            return own
        vet(campaign, name)
        seat = campaign.seats.create(user=user, name=name)
        Desk(seat).append([notice("seat.join", "joins the table")])
    return seat


def remove(gm: Seat, seat: Seat) -> None:
    """The seat's characters stay, for the GM to play, retire or give to someone else."""
    if seat.is_gm:
        raise Refusal("The GM's seat cannot be removed.")
    with writing(gm) as desk:
        if Seat.objects.at_the_table().filter(pk=seat.pk).update(retired=True, recovery_digest=""):
            title = f"removes {seat.name} from the table"
            desk.append([notice("seat.remove", title, subject=seat.key)])


def renew_invite(gm: Seat, token: str) -> None:
    ticket = Ticket(token, "seat.invite")
    with writing(gm) as desk:
        if not desk.already_written(ticket):
            desk.campaign.invite = new_code()
            desk.campaign.save(update_fields=["invite"])
            desk.append([notice("seat.invite", "replaces the invite link")], ticket)


def offer_recovery(gm: Seat, seat: Seat) -> str:
    """A code that moves the seat once. It replaces any earlier one, and is not stored."""
    code = new_code()
    with writing(gm) as desk:
        Seat.objects.filter(pk=seat.pk).update(recovery_digest=digest(code))
        title = f"makes a recovery link for {seat.name}"
        desk.append([notice("seat.offer", title, subject=seat.key)])
    return code


def recoverable(code: str) -> Seat | None:
    return Seat.objects.at_the_table().filter(recovery_digest=digest(code)).first()


def claim(seat: Seat, user: Any) -> None:
    """Move the seat to this user, unless someone has moved it since it was read."""
    with locked(seat.campaign):
        seats = seat.campaign.seats.at_the_table()
        if other := seats.filter(user=user).exclude(pk=seat.pk).first():
            raise Refusal(
                f"This browser already has the seat of {other.name} in this campaign. "
                "Open the link in another browser."
            )
        as_read = seats.filter(pk=seat.pk, user=seat.user_id, recovery_digest=seat.recovery_digest)
        if not as_read.update(user=user, recovery_digest=""):
            raise SeatGone
        Desk(seat).append([notice("seat.recover", "takes their seat in a new browser")])
