"""The dice box before it rolls: how the text reads, its odds, and saving it as a button."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from sessions import registry, saved_rolls
from sessions.access import complaint, seated
from sessions.engine.charts import histogram
from sessions.engine.notation import Notation
from sessions.engine.notation.distribution import TooLarge, distribution
from sessions.engine.records import TABLE
from sessions.engine.refusals import Refusal
from sessions.engine.running.bound import BoundMove
from sessions.engine.table_moves import read_dice, roll_dice
from sessions.forms.moves import MoveForm
from sessions.models import Seat


@seated
@require_safe
def preview(request: HttpRequest, seat: Seat) -> HttpResponse:
    context: dict[str, object] = {"campaign": seat.campaign}
    try:
        context["notation"] = notation = _notation(seat, request.GET.dict())
        context["distribution"] = spread = distribution(notation)
        context["chart"] = histogram(
            spread.chances, notation.target.is_met if notation.target else None
        )
    except TooLarge as too_large:
        context["too_large"] = too_large
    except Refusal as refusal:
        context["refusal"] = refusal
    return render(request, "sessions/dice_preview.html", context)


@seated
@require_POST
def save(request: HttpRequest, seat: Seat) -> HttpResponse:
    try:
        saved_rolls.save(seat, _notation(seat, request.POST.dict()))
    except Refusal as refusal:
        return complaint(str(refusal))
    return _buttons(request, seat)


@seated
@require_POST
def unsave(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    saved_rolls.remove(seat, key)
    return _buttons(request, seat)


def _notation(seat: Seat, typed: dict[str, str]) -> Notation:
    bound = BoundMove.of(registry.load_scene(seat.campaign), seat.player, roll_dice.id, TABLE)
    if not (form := MoveForm(bound, typed)).is_valid():
        raise Refusal(form.complaint())
    return read_dice(**form.cleaned_data)


def _buttons(request: HttpRequest, seat: Seat) -> HttpResponse:
    context = {"campaign": seat.campaign, "saved_rolls": seat.saved_rolls.all()}
    return render(request, "sessions/composer.html#saved", context)
