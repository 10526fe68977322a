"""A character's sheet, and what is behind each of its cards and numbers."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from characters import scenes
from characters.pages import sheet_at, sheet_page
from characters.rules.basics import edits
from characters.rules.scene import Scene
from characters.rules.sheet import Row
from characters.vitals import figures
from sessions.access import complaint, seated
from sessions.engine.audience import Player
from sessions.engine.panels import Offer, Panel, available, fields_of
from sessions.history import search
from sessions.history.rendering import is_redraw, render_live
from sessions.models import Seat


@seated
@require_safe
def sheet(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    scene, player = scenes.load(seat.campaign), seat.player
    if (shown := sheet_at(scene, key)) is None:
        # While this page was open, its creation was undone or its passing body went.
        if is_redraw(request):
            return HttpResponseClientRedirect(_home_of(seat, scene))
        raise Http404
    context = scenes.cached_for(scene, seat, key, lambda: sheet_page(scene, shown, player))
    return render_live(request, seat, "characters/sheet.html", context)


def _home_of(seat: Seat, scene: Scene) -> str:
    own = [sheet for sheet in scene.party if sheet.character.seat == seat.key]
    if seat.is_gm or len(own) != 1:
        return seat.campaign.get_absolute_url()
    return reverse("sheet", args=[seat.campaign.key, own[0].key])


@seated
@require_safe
def drawer(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    scene, player = scenes.load(seat.campaign), seat.player
    cards = (card for panel in _panels_with(scene, key, player) for card in panel.cards)
    if (card := next((card for card in cards if card.record.key == key), None)) is None:
        return complaint("That is no longer there.", status=404)
    row = card.record
    more = [*card.more, Offer(edits.hand_over, row, asks=True), Offer(edits.remove, row)]
    context = {
        "campaign": seat.campaign,
        "card": card,
        "trail": search.trail(seat, dict.fromkeys([key, *card.sources], ())),
        "roll": available([card.tap] if card.tap else [], scene, player),
        "quick": available(card.quick, scene, player),
        "more": available(more, scene, player),
        "fields": [
            field
            for move in (edits.edit, edits.edit_unfound)
            for field in fields_of(Offer(move, row), scene, player).values()
        ],
    }
    return render(request, "characters/card_drawer.html", context)


@seated
@require_safe
def number(request: HttpRequest, seat: Seat, key: str, name: str) -> HttpResponse:
    """The entries that made one of the numbers at the head of a sheet."""
    scene = scenes.load(seat.campaign)
    numbers = figures(scene, shown) if (shown := sheet_at(scene, key)) else {}
    if (figure := numbers.get(name)) is None:
        return complaint("That is no longer there.", status=404)
    context = {"figure": figure, "key": key, "trail": search.trail(seat, figure.sources)}
    return render(request, "characters/number_history.html", {"campaign": seat.campaign, **context})


def _panels_with(scene: Scene, key: str, player: Player) -> list[Panel]:
    row = scene.find(key)
    if isinstance(row, Row) and row.owner and not scene.sheet_of(row).is_stash:
        shown = sheet_at(scene, row.owner)
        return scene.rules.panels(scene, shown) if shown else []
    every = (scene.rules.front, *scene.rules.screens.values())
    screens = (each for each in every if each.is_open_to(player))
    return [panel for screen in screens for panel in screen.panels_for(scene, player)]
