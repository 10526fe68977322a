"""Starting a campaign, and the game sessions that it is played in."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils import timezone

from sessions.engine.audience import EVERYONE, GM_ONLY
from sessions.engine.entries import Part
from sessions.engine.seals import seal_of
from sessions.log import Desk, Ticket, locked, writing
from sessions.models import Campaign, Seat


def notice(move: str, title: str, **details: Any) -> Part:
    """The part for something that happens to the table itself, where no rule is run."""
    return Part(EVERYONE, {"move": move, "title": title, **details})


def start(
    user: Any, *, name: str, gm_name: str, ruleset: str, addons: Sequence[str], **columns: Any
) -> Seat:
    """Make the campaign with its first session open, and return the GM's seat."""
    with locked():
        campaign = Campaign.objects.create(name=name, ruleset=ruleset, addons=addons, **columns)
        seat = campaign.seats.create(user=user, name=gm_name, is_gm=True)
        inputs: Mapping[str, Any] = {"name": name, "ruleset": ruleset, "addons": list(addons)}
        _open_session(Desk(seat), 1, inputs=inputs)
    return seat


def end_session(gm: Seat, token: str) -> None:
    """Publish the session's secrets, so that its dice can be checked, and open the next."""
    ticket = Ticket(token, "session.end")
    with writing(gm) as desk:
        if desk.already_written(ticket):
            return
        session = desk.session
        title = f"ends session {session.number}"
        ending = notice("session.end", title, seals={"open secret": session.open_secret})
        for_the_gm = Part(GM_ONLY, {"seals": {"hidden secret": session.hidden_secret}})
        desk.append([ending, for_the_gm], ticket)
        session.ended_at = timezone.now()
        session.save(update_fields=["ended_at"])
        _open_session(desk, session.number + 1)


def _open_session(desk: Desk, number: int, **details: Any) -> None:
    session = desk.session = desk.campaign.sessions.create(number=number)
    seals = {
        "open seal": seal_of(session.open_secret),
        "hidden seal": seal_of(session.hidden_secret),
    }
    desk.append([notice("session.open", f"opens session {number}", seals=seals, **details)])
