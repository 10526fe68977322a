"""The log over HTTP: its stream, its earlier pages, and the end of a session."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from sessions import campaigns, limits
from sessions.access import gm_only, seated
from sessions.history.rendering import log_page
from sessions.live.batches import CONTENT_TYPE, Holder, read_past
from sessions.live.streams import HANDOVER, Subscription
from sessions.models import Campaign, Seat
from sessions.views.answers import token_of


@seated
@require_safe
def stream(request: HttpRequest, seat: Seat) -> HttpResponse:
    return stream_to(request, seat.campaign, Holder.of(seat), request.session.session_key or "")


def stream_to(
    request: HttpRequest, campaign: Campaign, holder: Holder, sign_in: str = ""
) -> HttpResponse:
    """A HEAD only asks whether the holder is still let in, which a failed stream cannot tell."""
    if request.method == "HEAD":
        return HttpResponse(status=204)
    limits.STREAMS.count(holder)
    cursor = _seq(request, campaign, "after")
    if "asgi.scope" in request.META:
        subscription = Subscription(campaign.pk, holder, cursor, sign_in)
        return HttpResponse(status=204, headers={HANDOVER: subscription.as_header()})
    # `runserver` has no wrapper to hand over to, so each stream is one batch, and pages poll.
    return HttpResponse(read_past(campaign.pk, cursor).body_for(holder), CONTENT_TYPE)


@seated
@require_safe
def earlier(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(
        request, "sessions/log.html#page", log_page(seat, _seq(request, seat.campaign, "up_to"))
    )


@gm_only
@require_POST
def end_session(request: HttpRequest, gm: Seat) -> HttpResponse:
    try:
        number = int(request.POST["session"]) if "session" in request.POST else None
    except ValueError as unreadable:
        raise BadRequest("session is the number of a session.") from unreadable
    campaigns.end_session(gm, token_of(request), number=number)
    return HttpResponse(status=204)


def _seq(request: HttpRequest, campaign: Campaign, name: str) -> int:
    try:
        return max(0, min(int(request.GET.get(name, 0)), campaign.last_seq))
    except ValueError as unreadable:
        raise BadRequest(f"{name} is the number of an entry.") from unreadable
