"""The log over HTTP: its stream, its earlier pages, and the end of a session."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from sessions import campaigns
from sessions.access import gm_only, seated
from sessions.live.batches import CONTENT_TYPE, Holder, read_past
from sessions.live.streams import HANDOVER, handover
from sessions.models import Seat
from sessions.rendering import log_page
from sessions.views.answers import token_of


@seated
@require_safe
def stream(request: HttpRequest, seat: Seat) -> HttpResponse:
    """A HEAD only asks whether the seat is still there, which a failed stream cannot tell."""
    if request.method == "HEAD":
        return HttpResponse(status=204)
    holder, cursor = Holder(seat.pk, seat.user_id), _seq(request, seat, "after")
    if "asgi.scope" in request.META:
        return HttpResponse(
            status=204, headers={HANDOVER: handover(seat.campaign_id, holder, cursor)}
        )
    # `runserver` has no wrapper to hand over to, so each stream is one batch, and pages poll.
    return HttpResponse(read_past(seat.campaign_id, cursor).body_for(holder), CONTENT_TYPE)


@seated
@require_safe
def earlier(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "sessions/log.html#page", log_page(seat, _seq(request, seat, "up_to")))


@gm_only
@require_POST
def end_session(request: HttpRequest, gm: Seat) -> HttpResponse:
    campaigns.end_session(gm, token_of(request))
    return HttpResponse(status=204)


def _seq(request: HttpRequest, seat: Seat, name: str) -> int:
    try:
        return max(0, min(int(request.GET.get(name, 0)), seat.campaign.last_seq))
    except ValueError as unreadable:
        raise BadRequest(f"{name} is the number of an entry.") from unreadable
