"""Moves over HTTP: made at once from a button or field, or through their form."""

import re

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from sessions import registry
from sessions.access import complaint, seated
from sessions.engine.audience import Sight
from sessions.engine.changes import Op
from sessions.engine.entries import Reading, visible
from sessions.engine.moves import Call
from sessions.engine.records import TABLE
from sessions.engine.refusals import NoSuchMove, NotYours, Refusal
from sessions.forms import MoveForm
from sessions.models import Entry, Seat
from sessions.submits import BadInput, Submit, perform

_ENVELOPE = {"subject", "sight", "token", "csrfmiddlewaretoken"}


def token_of(request: HttpRequest) -> str:
    token = request.POST.get("token", "")
    if not re.fullmatch(r"[\w-]{16,64}", token, re.ASCII):
        raise BadRequest("A submit needs a token of 16 to 64 letters and digits.")
    return token


@seated
@require_POST
def make(request: HttpRequest, seat: Seat, move_id: str) -> HttpResponse:
    try:
        return _done(seat, perform(seat, _submit(request, move_id)))
    except BadInput as bad:
        return complaint(str(bad))
    except Refusal as refusal:
        return _refused(refusal)


@seated
@require_http_methods(["GET", "POST"])
def form(request: HttpRequest, seat: Seat, move_id: str) -> HttpResponse:
    try:
        if request.method == "POST":
            return _done(seat, perform(seat, _submit(request, move_id)))
        scene = registry.load_scene(seat.campaign)
        call = Call.of(scene, seat.player, move_id, request.GET.get("subject", TABLE))
    except BadInput as bad:
        context = {"campaign": seat.campaign, "form": bad.form}
        return render(request, "sessions/move.html#form", context, status=422)
    except Refusal as refusal:
        return _refused(refusal)
    context = {"campaign": seat.campaign, "form": MoveForm(call)}
    return render(request, "sessions/move.html", context)


def _submit(request: HttpRequest, move_id: str) -> Submit:
    try:
        sight = Sight(request.POST.get("sight", Sight.EVERYONE))
    except ValueError as unknown:
        raise BadRequest("Who sees it is one of everyone, me and gm.") from unknown
    return Submit(
        move=move_id,
        subject=request.POST.get("subject", TABLE),
        typed={name: str(value) for name, value in request.POST.items() if name not in _ENVELOPE},
        sight=sight,
        token=token_of(request),
    )


def _refused(refusal: Refusal) -> HttpResponse:
    return complaint(str(refusal), status={NotYours: 403, NoSuchMove: 404}.get(type(refusal), 422))


def _done(seat: Seat, entry: Entry | None) -> HttpResponse:
    """The entry itself reaches the page by the stream, in order with everyone else's."""
    for change in Reading.of(visible(seat.player, entry.parts)).changes if entry else ():
        if change["op"] == Op.CREATE and (page := registry.pages.get(change["kind"])):
            return HttpResponseClientRedirect(
                reverse(page, args=[seat.campaign.key, change["key"]])
            )
    return HttpResponse(status=204)
