"""The page on which a seat makes and revokes its tokens."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from gmtools.api import tokens
from sessions.access import seated, shareable
from sessions.engine.refusals import Refusal
from sessions.forms.fields import TextField
from sessions.forms.moves import Form
from sessions.models import LONGEST_NAME, Seat, SeatToken


class TokenForm(Form):
    name = TextField(label="Name", longest=LONGEST_NAME, help_text="Such as “Discord bot”.")
    scope = forms.ChoiceField(
        label="What it may do",
        choices=SeatToken.Scope.choices,
        initial=SeatToken.Scope.PLAY,
        widget=forms.RadioSelect,
        error_messages={"required": "Choose what the token may do."},
    )


@seated
@require_http_methods(["GET", "HEAD", "POST"])
def listing(request: HttpRequest, seat: Seat) -> HttpResponse:
    form, secret = TokenForm(request.POST if request.method == "POST" else None), ""
    if form.is_valid():
        try:
            secret, form = tokens.make(seat, **form.cleaned_data), TokenForm()
        except Refusal as refusal:
            form.add_error("name", str(refusal))
    context = {
        "seat": seat,
        "campaign": seat.campaign,
        "form": form,
        "secret": secret,
        "tokens": seat.tokens.all(),
        "address": shareable(request, reverse("api:api-root")),
    }
    return render(request, "accounts/tokens.html", context, status=422 if form.errors else 200)


@seated
@require_POST
def revoke(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    tokens.revoke(seat, key)
    return redirect("tokens", seat.campaign.key)
