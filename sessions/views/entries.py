"""One entry: its drawer, and the amendments that can be made to it."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from sessions import registry
from sessions.access import complaint, gm_only, seated
from sessions.amendments import overrule as overruling
from sessions.amendments import pin as pinning
from sessions.amendments import reveal as revealing
from sessions.amendments import undo as undoing
from sessions.engine.log.bodies import Mark
from sessions.engine.refusals import Refusal
from sessions.history.forms import OverruleForm
from sessions.history.rendering import render_entries
from sessions.models import Entry, Seat
from sessions.views.answers import answer, real_faces_of, token_of


@seated
@require_safe
def drawer(request: HttpRequest, seat: Seat, seq: int) -> HttpResponse:
    entry, scene = _entry(seat, seq), registry.load_scene(seat.campaign)
    content = entry.content_for(seat.player)
    move = scene.moves.get((content.disclosed or content).move)
    may_overrule = seat.is_gm and _passes(lambda: overruling.vet(entry))
    context = {
        "campaign": seat.campaign,
        "seq": entry.seq,
        "from_seq": max(0, entry.seq - 4),
        "rendered": render_entries(seat, [entry])[0],
        "chapter": move and move.chapter,
        "may_undo": _passes(lambda: undoing.vet(seat, entry, scene)),
        "may_reveal": seat.is_gm and _passes(lambda: revealing.vet(entry)),
        "may_pin": _passes(lambda: pinning.vet(entry)),
        "is_pinned": Mark.PINNED in entry.marks(),
        "overrule": may_overrule and OverruleForm(overruling.open_to(entry).values()),
    }
    return render(request, "sessions/entry_drawer.html", context)


@seated
@require_POST
def undo(request: HttpRequest, seat: Seat, seq: int) -> HttpResponse:
    return answer(request, seat, lambda: undoing.undo(seat, _entry(seat, seq), token_of(request)))


@gm_only
@require_POST
def reveal(request: HttpRequest, gm: Seat, seq: int) -> HttpResponse:
    return answer(request, gm, lambda: revealing.reveal(gm, _entry(gm, seq), token_of(request)))


@gm_only
@require_POST
def overrule(request: HttpRequest, gm: Seat, seq: int) -> HttpResponse:
    entry = _entry(gm, seq)
    form = OverruleForm(overruling.open_to(entry).values(), request.POST)
    if not form.is_valid():
        return complaint(form.complaint())

    def write() -> Entry:
        how = {"token": token_of(request), "real_faces": real_faces_of(request)}
        return overruling.overrule(gm, entry, overruling.Decision(**form.cleaned_data | how))

    return answer(request, gm, write)


@seated
@require_POST
def pin(request: HttpRequest, seat: Seat, seq: int) -> HttpResponse:
    entry, on = _entry(seat, seq), request.POST.get("on") != "false"
    return answer(request, seat, lambda: pinning.pin(seat, entry, token_of(request), on=on))


def _entry(seat: Seat, seq: int) -> Entry:
    return get_object_or_404(seat.campaign.entries, seq=seq)


def _passes(vet: Callable[[], None]) -> bool:
    try:
        vet()
    except Refusal:
        return False
    return True
