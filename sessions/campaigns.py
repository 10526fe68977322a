"""Starting and deleting a campaign, and the game sessions that it is played in."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils import timezone

from sessions import registry
from sessions.engine.audience import EVERYONE, GM_ONLY
from sessions.engine.bodies import Body
from sessions.engine.entries import Part
from sessions.engine.proof import ENDS, IMPORTS, OPENS
from sessions.engine.recaps import loose_ends
from sessions.engine.refusals import Refusal
from sessions.engine.seals import seal_of
from sessions.live import bell
from sessions.log import Desk, Ticket, locked, writing
from sessions.models import Campaign, Seat


def notice(move: str, title: str, **details: Any) -> Part:
    """The part for something that happens to the table itself, where no rule is run."""
    return Body(move=move, title=title, **details).part(EVERYONE)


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


def end_session(gm: Seat, token: str, *, number: int | None = None) -> None:
    """Publish the session's secrets, so that its dice can be checked, and open the next.

    `number` is the session that the GM was shown. If that one has ended, nothing is done.
    """
    ticket = Ticket(token, ENDS)
    with writing(gm) as desk:
        if desk.already_written(ticket):
            return
        current = desk.session.number
        if number not in (None, current):
            raise Refusal(f"Session {number} has already ended. Session {current} is still open.")
        _publish_secrets(desk, f"ends session {current}", ticket)


def reseal(gm: Seat, *, has_links: bool) -> None:
    """End a session that came from a backup, since its secrets may have been published."""
    with writing(gm) as desk:
        title = f"has the campaign restored from a backup, which ends session {desk.session.number}"
        _publish_secrets(desk, title)
        if not has_links:
            title = "has a new invite, since the restore ended every link and API token"
            desk.append([notice("seat.invite", title)])


def _publish_secrets(desk: Desk, title: str, ticket: Ticket | None = None) -> None:
    ending = notice(ENDS, title, seals={"open secret": desk.session.open_secret})
    for_the_gm = Body(seals={"hidden secret": desk.session.hidden_secret}).part(GM_ONLY)
    desk.append([ending, for_the_gm], ticket)
    _move_on(desk)


def resume(gm: Seat) -> None:
    """Open a new session after an import, which brings no secrets for the one that was open."""
    with writing(gm) as desk:
        title = f"imports the campaign, which ends session {desk.session.number}"
        desk.append([notice(IMPORTS, title)])
        _move_on(desk)


def delete(gm: Seat) -> None:
    with writing(gm) as desk:
        campaign = desk.campaign
        Campaign.objects.filter(pk=campaign.pk).update(deleting=0)
        # By themselves they go in one statement. A cascade would load them all first.
        campaign.entries.all().delete()
        # Each stream wakes, finds that its seat is gone, and ends.
        bell.ring_on_commit(campaign.pk)
        campaign.delete()


def _move_on(desk: Desk) -> None:
    session = desk.session
    session.ended_at = timezone.now()
    session.loose_ends = loose_ends(registry.load_scene(desk.campaign))
    session.save(update_fields=["ended_at", "loose_ends"])
    _open_session(desk, session.number + 1)


def _open_session(desk: Desk, number: int, **details: Any) -> None:
    session = desk.session = desk.campaign.sessions.create(number=number)
    seals = {
        "open seal": seal_of(session.open_secret),
        "hidden seal": seal_of(session.hidden_secret),
    }
    desk.append([notice(OPENS, f"opens session {number}", seals=seals, **details)])
