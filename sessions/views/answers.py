"""What every submit carries, and the answers that it can get."""

import re
from collections.abc import Callable

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect, reswap, retarget
from msgspec import convert

from sessions import registry
from sessions.access import complaint, status_of
from sessions.engine.dice import OutOfFaces
from sessions.engine.records import KINDS, LoggedChange, Op
from sessions.engine.refusals import Refusal
from sessions.engine.text.typed import faces_in
from sessions.models import Entry, Seat
from sessions.real_dice import RealFaces

REAL_FACES = {"faces", "rest"}
_CSRF = "csrfmiddlewaretoken"
ONCE = {"token", _CSRF}
_MOST_BOXES = 12
_COMMON_DICE = (4, 6, 8, 10, 12, 20, 100)


def token_of(request: HttpRequest) -> str:
    token = request.POST.get("token", "")
    if not re.fullmatch(r"[\w-]{16,64}", token, re.ASCII):
        raise BadRequest("A submit needs a token of 16 to 64 letters and digits.")
    return token


def real_faces_of(request: HttpRequest) -> RealFaces | None:
    """A submit with `faces`, even empty, is thrown on the table."""
    if "faces" not in request.POST:
        return None
    faces = faces_in(" ".join(request.POST.getlist("faces")))
    return RealFaces(tuple(faces), seals_the_rest=request.POST.get("rest") == "sealed")


def answer(request: HttpRequest, seat: Seat, write: Callable[[], Entry | None]) -> HttpResponse:
    """The entry itself reaches the page by the stream, in order with everyone else's."""
    try:
        entry = write()
    except OutOfFaces as short:
        return _ask_for_faces(request, short)
    except Refusal as refusal:
        return refused(refusal)
    for change in entry.content_for(seat.player).changes if entry else ():
        if (
            change.op is Op.CREATE
            and (page := registry.pages.get(change.kind))
            and _opens(seat, change)
        ):
            return HttpResponseClientRedirect(reverse(page, args=[seat.campaign.key, change.key]))
    return HttpResponse(status=204)


def _opens(seat: Seat, created: LoggedChange) -> bool:
    is_theirs = created.record.get("seat") == seat.key or not created.is_reversal
    return is_theirs and convert(created.record, KINDS[created.kind]).opens_its_page


def refused(refusal: Refusal) -> HttpResponse:
    return complaint(str(refusal), status=status_of(refusal))


def _ask_for_faces(request: HttpRequest, short: OutOfFaces) -> HttpResponse:
    """A form that sends the same submit again, with more faces. Nothing has changed yet."""
    real_faces = real_faces_of(request)
    context = {
        "short": short,
        "places": range(1, short.count + 1) if short.count <= _MOST_BOXES else (),
        # A deck may hold several of a card, and any one of them will do.
        "cards": {card: face for face, card in enumerate(short.deck, start=1)}.items(),
        "is_rare": short.sides not in _COMMON_DICE and not short.shown,
        "so_far": " ".join(map(str, real_faces.faces if real_faces else ())),
        # The token is kept, so that any die that the server has thrown falls the same way again.
        "sent": [pair for pair in request.POST.lists() if pair[0] not in REAL_FACES | {_CSRF}],
    }
    response = render(request, "sessions/real_dice_form.html", context, status=422)
    return reswap(retarget(response, "#drawer-body"), "innerHTML")
