"""Pages that are laid out for paper."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from characters import scenes
from characters.pages import find_sheet, sheet_context
from gmtools.rules import paper
from gmtools.rules.paper import spares
from sessions.access import gm_only, seated
from sessions.models import Seat


@seated("GET")
def print_sheet(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    scene = scenes.load(seat.campaign)
    if (sheet := find_sheet(scene, key)) is None:
        raise Http404
    return _render_sheets(request, seat, sheet.name, [sheet_context(scene, sheet, seat.player)])


@gm_only("GET")
def print_party(request: HttpRequest, gm: Seat) -> HttpResponse:
    scene = scenes.load(gm.campaign)
    sheets = [sheet_context(scene, sheet, gm.player) for sheet in scene.party]
    return _render_sheets(request, gm, "The party", sheets)


@gm_only("GET")
def print_spares(request: HttpRequest, gm: Seat) -> HttpResponse:
    scene = scenes.load(gm.campaign)
    previews = (spares.preview_sheet(scene, gm.player, spare) for spare in spares.ready(scene))
    sheets = [sheet_context(*each, gm.player) | {"is_spare": True} for each in previews]
    return _render_sheets(request, gm, "Spare characters", sheets)


@seated("GET")
def print_rules(request: HttpRequest, seat: Seat) -> HttpResponse:
    scene = scenes.load(seat.campaign)
    context = {
        "campaign": seat.campaign,
        "title": "The rules on one page",
        "parts": paper.summary_parts(scene),
        "house_rules": paper.house_rules(scene),
        "written_rules": paper.written_rules(scene),
    }
    return render(request, "print/rules.html", context)


def _render_sheets(
    request: HttpRequest, seat: Seat, title: str, sheets: list[dict[str, Any]]
) -> HttpResponse:
    context = {"campaign": seat.campaign, "title": title, "sheets": sheets}
    return render(request, "print/sheets.html", context)
