"""The views that make moves and show their forms and odds, and those of the dice box."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from sessions import registry, seats
from sessions.access import complaint, seated
from sessions.engine.audience import Sight
from sessions.engine.charts import histogram
from sessions.engine.notation import Notation
from sessions.engine.notation.distribution import TooLarge, distribution
from sessions.engine.records import TABLE
from sessions.engine.refusals import Refusal
from sessions.engine.running.bound import BoundMove
from sessions.engine.table_moves import read_dice, roll_dice
from sessions.forms.moves import MoveForm, Typed, preview_of
from sessions.log import locked
from sessions.models import Seat
from sessions.perform import BadInput, SentMove, perform
from sessions.views.answers import PER_ATTEMPT, real_faces_of, respond, token_of

_NOT_INPUTS = {"subject", "sight", "token", *PER_ATTEMPT}


@seated
@require_POST
def make(request: HttpRequest, seat: Seat, move_id: str) -> HttpResponse:
    """Make a move from a button or a self-saving field."""
    try:
        return respond(request, seat, lambda: perform(seat, _sent_move(request, move_id)))
    except BadInput as bad:
        return complaint(str(bad))


@seated
@require_http_methods(["GET", "POST"])
def form(request: HttpRequest, seat: Seat, move_id: str) -> HttpResponse:
    """Show a move's form, or make the move from it."""
    if request.method == "GET":
        blank = MoveForm(_bound(request, seat, move_id), opening=_typed(request.GET))
        return render(request, "sessions/move.html", {"campaign": seat.campaign, "form": blank})
    try:
        return respond(request, seat, lambda: perform(seat, _sent_move(request, move_id)))
    except BadInput as bad:
        context = {"campaign": seat.campaign, "form": bad.form}
        return render(request, "sessions/move.html#form", context, status=422)


@seated
@require_safe
def odds(request: HttpRequest, seat: Seat, move_id: str) -> HttpResponse:
    """Show the odds and the tally for a move's form, as the query fills it in."""
    preview = preview_of(_bound(request, seat, move_id), _typed(request.GET))
    return render(request, "sessions/move_odds.html", {"preview": preview})


@seated
@require_safe
def receipt(request: HttpRequest, seat: Seat, token: str) -> HttpResponse:
    """Say whether a request whose response was lost got through. The lock waits for it to end."""
    with locked(seat.campaign):
        written = seat.campaign.entries.filter(seat=seat, token=token)
        return JsonResponse({"seq": written.values_list("seq", flat=True).first()})


def _typed(sent: QueryDict) -> Typed:
    lists = ((name, values) for name, values in sent.lists() if name not in _NOT_INPUTS)
    return {name: values[0] if len(values) == 1 else values for name, values in lists}


def _bound(request: HttpRequest, seat: Seat, move_id: str) -> BoundMove:
    scene = registry.load_scene(seat.campaign)
    return BoundMove.of(scene, seat.player, move_id, request.GET.get("subject", TABLE))


def _sent_move(request: HttpRequest, move_id: str) -> SentMove:
    try:
        sight = Sight(request.POST.get("sight", Sight.EVERYONE))
    except ValueError as unknown:
        raise BadRequest("Who sees it is one of everyone, me and gm.") from unknown
    return SentMove(
        move=move_id,
        subject=request.POST.get("subject", TABLE),
        typed=_typed(request.POST),
        sight=sight,
        token=token_of(request),
        real_faces=real_faces_of(request),
    )


@seated
@require_safe
def preview_dice(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Show how the text in the dice box is read, and its odds."""
    context: dict[str, object] = {"campaign": seat.campaign}
    try:
        context["notation"] = notation = _notation(seat, request.GET.dict())
        context["distribution"] = spread = distribution(notation)
        is_success = notation.target.is_met if notation.target else None
        context["chart"] = histogram(spread.chances, is_success)
    except TooLarge as too_large:
        context["too_large"] = too_large
    except Refusal as refusal:
        context["refusal"] = refusal
    return render(request, "sessions/dice_preview.html", context)


@seated
@require_POST
def save_roll(request: HttpRequest, seat: Seat) -> HttpResponse:
    seats.save_roll(seat, _notation(seat, request.POST.dict()))
    return _saved_rolls(request, seat)


@seated
@require_POST
def remove_saved_roll(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    seats.remove_saved_roll(seat, key)
    return _saved_rolls(request, seat)


def _notation(seat: Seat, typed: dict[str, str]) -> Notation:
    bound = BoundMove.of(registry.load_scene(seat.campaign), seat.player, roll_dice.id, TABLE)
    if not (form := MoveForm(bound, typed)).is_valid():
        raise Refusal(form.complaint())
    return read_dice(**form.cleaned_data)


def _saved_rolls(request: HttpRequest, seat: Seat) -> HttpResponse:
    context = {"campaign": seat.campaign, "saved_rolls": seat.saved_rolls.all()}
    return render(request, "sessions/composer.html#saved", context)
