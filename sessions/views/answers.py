"""What the views that write share: reading a POST's token and real dice, and responding to it."""

import re
from collections.abc import Callable

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect, reswap, retarget
from msgspec import convert

from sessions import registry
from sessions.engine.dice import OutOfFaces
from sessions.engine.records import KINDS, LoggedChange, Op
from sessions.engine.text.typed import faces_in
from sessions.models import Entry, Seat
from sessions.real_dice import RealFaces

# The fields that are not sent again when a move asks for more real dice.
PER_ATTEMPT = {"faces", "rest", "csrfmiddlewaretoken"}
_MOST_BOXES = 12  # For more dice than this, the faces share one box.
_COMMON_DICE = (4, 6, 8, 10, 12, 20, 100)


def token_of(request: HttpRequest) -> str:
    token = request.POST.get("token", "")
    if not re.fullmatch(r"[\w-]{16,64}", token, re.ASCII):
        raise BadRequest("A submit needs a token of 16 to 64 letters and digits.")
    return token


def real_faces_of(request: HttpRequest) -> RealFaces | None:
    """Return the real dice that were sent. Even an empty `faces` means that real dice are used."""
    if "faces" not in request.POST:
        return None
    faces = faces_in(" ".join(request.POST.getlist("faces")))
    return RealFaces(tuple(faces), seals_the_rest=request.POST.get("rest") == "sealed")


def respond(request: HttpRequest, seat: Seat, write: Callable[[], Entry | None]) -> HttpResponse:
    """Call `write`, and respond with nothing, a redirect to what it made, or a form for dice.

    The entry itself reaches the page by the stream, in order with everyone else's.
    """
    try:
        entry = write()
    except OutOfFaces as shortfall:
        return _ask_for_faces(request, shortfall)
    for change in entry.content_for(seat.player).changes if entry else ():
        page = registry.pages.get(change.kind)
        if page and change.op is Op.CREATE and _should_open(seat, change):
            return HttpResponseClientRedirect(reverse(page, args=[seat.campaign.key, change.key]))
    return HttpResponse(status=204)


def _should_open(seat: Seat, created: LoggedChange) -> bool:
    is_theirs = created.record.get("seat") == seat.key or not created.is_reversal
    return is_theirs and convert(created.record, KINDS[created.kind]).opens_its_page


def _ask_for_faces(request: HttpRequest, shortfall: OutOfFaces) -> HttpResponse:
    """Return a form that sends the same request again with more faces. Nothing has changed yet."""
    real_faces = real_faces_of(request)
    context = {
        "short": shortfall,
        "places": range(1, shortfall.count + 1) if shortfall.count <= _MOST_BOXES else (),
        # A deck may hold several of a card, and any one of them will do.
        "cards": {card: face for face, card in enumerate(shortfall.deck, start=1)}.items(),
        "is_rare": shortfall.sides not in _COMMON_DICE and not shortfall.shown,
        "so_far": " ".join(map(str, real_faces.faces if real_faces else ())),
        # The token is kept, so that any die that the server has thrown falls the same way again.
        "sent": [pair for pair in request.POST.lists() if pair[0] not in PER_ATTEMPT],
    }
    response = render(request, "sessions/real_dice_form.html", context, status=422)
    return reswap(retarget(response, "#drawer-body"), "innerHTML")
