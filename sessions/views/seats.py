"""Seats over HTTP. Invites and recovery links act only on POST, because chat apps prefetch them."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from sessions import limits, seats
from sessions.access import complaint, gm_only, shareable
from sessions.engine.refusals import Refusal
from sessions.forms import JoinForm
from sessions.log import SeatGone
from sessions.models import Campaign, Seat
from sessions.views.answers import token_of
from sessions.visitors import visitor


@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    campaign = Campaign.objects.filter(invite=code).first()
    if campaign is None or request.method == "POST":
        limits.JOINS.count(limits.network_of(request))
    if campaign is None:
        return _dead_link(request)
    if campaign.seats.held_by(request.user).exists():
        return redirect(campaign)
    form = JoinForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            # Vetted before the visitor is made a user, so that a refusal writes nothing.
            seats.vet(campaign, form.cleaned_data["name"])
            seats.join(campaign, visitor(request), form.cleaned_data["name"])
            return redirect(campaign)
        except Refusal as refusal:
            form.add_error("name", str(refusal))
    context = {"campaign": campaign, "form": form}
    return render(request, "sessions/join.html", context, status=422 if form.errors else 200)


@never_cache
def recover(request: HttpRequest, code: str) -> HttpResponse:
    limits.RECOVERIES.count(limits.network_of(request))
    seat = seats.recoverable(code)
    if seat is None:
        return _dead_link(request)
    if request.method != "POST":
        return render(request, "sessions/recover.html", {"lost": seat})
    try:
        seats.claim(seat, visitor(request))
    except SeatGone:
        return _dead_link(request)
    except Refusal as refusal:
        context = {"lost": seat, "refusal": refusal}
        return render(request, "sessions/recover.html", context, status=422)
    return redirect(seat.campaign)


@gm_only
@require_POST
def remove(request: HttpRequest, gm: Seat, key: str) -> HttpResponse:
    return _done(lambda: seats.remove(gm, get_object_or_404(gm.campaign.seats, key=key)))


@gm_only
@require_POST
def set_gm(request: HttpRequest, gm: Seat, key: str, is_gm: bool) -> HttpResponse:
    return _done(lambda: seats.set_gm(gm, _seated(gm, key), is_gm=is_gm))


@gm_only
@require_POST
def hand_over(request: HttpRequest, gm: Seat, key: str) -> HttpResponse:
    return _done(lambda: seats.hand_over(gm, _seated(gm, key)))


@gm_only
@require_POST
def set_table_screen(request: HttpRequest, gm: Seat, is_open: bool) -> HttpResponse:
    return _done(lambda: seats.set_table_screen(gm, is_open=is_open))


@gm_only
@require_POST
def offer_recovery(request: HttpRequest, gm: Seat, key: str) -> HttpResponse:
    seat = _seated(gm, key)
    link = shareable(request, reverse("recover", args=[seats.offer_recovery(gm, seat)]))
    return render(request, "sessions/recovery_link.html", {"lost": seat, "link": link})


@gm_only
@require_POST
def renew_invite(request: HttpRequest, gm: Seat) -> HttpResponse:
    seats.renew_invite(gm, token_of(request))
    return HttpResponse(status=204)


def _seated(gm: Seat, key: str) -> Seat:
    return get_object_or_404(gm.campaign.seats.at_the_table(), key=key)


def _done(change: Callable[[], None]) -> HttpResponse:
    try:
        change()
    except Refusal as refusal:
        return complaint(str(refusal))
    return HttpResponse(status=204)


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "sessions/dead_link.html", status=404)
