"""A campaign's own pages: the front page, the screens that modules add, and the settings."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from characters import scenes
from characters.pages import Vitals
from characters.rules.basics.campaign import set_house_rules, switch_addons
from characters.rules.basics.fight_panel import FightPanel
from characters.rules.creation import drafts
from characters.rules.scene import Scene
from gmtools.rules import requests
from gmtools.rules.downtime import calendar_offers
from gmtools.rules.downtime.rests import night
from sessions.access import seated, shareable_url
from sessions.engine.audience import Player
from sessions.engine.panels import Offer, available, fields_of, prompts_panel, waiting_panel
from sessions.history.rendering import is_redraw, render_live
from sessions.models import Seat
from sessions.storage import lookups


@seated("GET")
def front_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Show the dashboard to a GM, and the lobby to a player."""
    scene = scenes.load(seat.campaign)
    context = scenes.cached_for(scene, seat, "front", lambda: _shared_context(scene, seat.player))
    if seat.is_gm:
        context = context | _gm_context(request, seat, scene)
        return render_live(request, seat, "gmtools/dashboard.html", context)
    return render_live(request, seat, "gmtools/lobby.html", context)


def _shared_context(scene: Scene, player: Player) -> dict[str, Any]:
    party = [Vitals.of(scene, sheet, player) for sheet in scene.party]
    return {
        "party": party,
        "own": [each for each in party if each.character.seat == player.key],
        "others": [each for each in party if each.character.seat != player.key],
        "retired": scene.retired,
        "drafts": [draft for draft in scene.drafts if draft.seat == player.key],
        "fight_panel": FightPanel.of(scene, player),
        "prompts": prompts_panel(scene, player),
        "random_character": Offer(drafts.random_character, scene.table),
        "build_character": Offer(drafts.start_draft, scene.table),
        "alerts": scene.rules.front.for_player(player, scene),
        "modules": [scene.rules.ruleset, *scene.rules.addons],
    }


def _gm_context(request: HttpRequest, gm: Seat, scene: Scene) -> dict[str, Any]:
    table = scene.table
    time_offers = [*calendar_offers(table), Offer(night, table, asks=True)]
    return {
        "request_offers": available([Offer(requests.ask, table, asks=True)], scene, gm.player),
        "waiting": waiting_panel(scene, gm.player),
        "session": gm.campaign.open_session(),
        "invite": shareable_url(request, reverse("join", args=[gm.campaign.invite])),
        "is_shared": bool(settings.GMTOOLS_ADDRESS),
        "time_offers": available(time_offers, scene, gm.player),
    }


@seated("GET")
def screen(request: HttpRequest, seat: Seat, screen_id: str) -> HttpResponse:
    scene, player = scenes.load(seat.campaign), seat.player
    if not ((page := scene.rules.screens.get(screen_id)) and page.is_open_to(player)):
        return _redirect_or_404(request, seat)
    context = {
        "screen": page,
        "prompts": prompts_panel(scene, player),
        "panels": page.for_player(player, scene),
        "picture": page.picture and page.picture(scene, player),
        "picture_template": f"screens/{page.id}.html",
    }
    return render_live(request, seat, "gmtools/screen.html", context)


@seated("GET")
def campaign_settings(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not seat.is_gm:
        return _redirect_or_404(request, seat)
    scene, gm, code = scenes.load(seat.campaign), seat.player, seat.campaign.table_screen
    context = {
        "players": scene.players,
        "unclaimed": {each.key for each in lookups.seats(seat.campaign_id) if not each.user_id},
        "has_another_gm": sum(player.is_gm for player in scene.players) > 1,
        "switches": fields_of(Offer(switch_addons, scene.table), scene, gm).values(),
        "house_rules": fields_of(Offer(set_house_rules, scene.table), scene, gm).values(),
        "table_screen": code and shareable_url(request, reverse("table-screen", args=[code])),
        "is_shared": bool(settings.GMTOOLS_ADDRESS),
    }
    return render_live(request, seat, "gmtools/settings.html", context)


def _redirect_or_404(request: HttpRequest, seat: Seat) -> HttpResponse:
    # A redraw means that the page was open when its add-on was switched off or its GM was demoted.
    if is_redraw(request):
        return HttpResponseClientRedirect(seat.campaign.get_absolute_url())
    raise Http404
