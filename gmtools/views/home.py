"""The home page: one's campaigns and characters, and the form that starts another."""

from contextlib import suppress

from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters.models import Character
from gmtools import demo
from gmtools.forms import CampaignForm
from sessions import campaigns, seats
from sessions.access import visitor
from sessions.engine.refusals import Refusal
from sessions.log import SeatGone
from sessions.models import Seat


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect(campaigns.start(visitor(request), **form.cleaned_data).campaign)
    playing = Character.objects.filter(retired=False).select_related("campaign")
    own_seats = (
        Seat.objects.held_by(request.user)
        .select_related("campaign")
        .prefetch_related(Prefetch("characters", playing))
        .order_by("-id")
    )
    context = {"form": form, "seats": own_seats, "demo": demo.vacant_seat()}
    return render(request, "gmtools/home.html", context, status=422 if form.errors else 200)


@require_POST
def run_the_demo(request: HttpRequest) -> HttpResponse:
    """The demo's GM seat goes to the first browser that asks for it."""
    if seat := demo.vacant_seat():
        with suppress(Refusal, SeatGone):
            seats.claim(seat, visitor(request))
            return redirect(seat.campaign)
    return redirect("home")
