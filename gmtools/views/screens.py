"""The screens that modules bring, and the GM's settings."""

from django.conf import settings as site
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from characters import scenes
from characters.rules.basics.campaign import set_house_rules, switch_addons
from sessions.access import seated, shareable
from sessions.engine.panels import Offer, fields_of, prompts_panel
from sessions.history.rendering import is_redraw, render_live
from sessions.models import Seat
from sessions.storage import lookups


@seated
@require_safe
def screen(request: HttpRequest, seat: Seat, screen_id: str) -> HttpResponse:
    scene, player = scenes.load(seat.campaign), seat.player
    if not ((shown := scene.rules.screens.get(screen_id)) and shown.is_open_to(player)):
        return _closed(request, seat)
    context = {
        "screen": shown,
        "prompts": prompts_panel(scene, player),
        "panels": shown.for_player(player, scene),
        "picture": shown.picture and shown.picture(scene, player),
        "picture_template": f"screens/{shown.id}.html",
    }
    return render_live(request, seat, "gmtools/screen.html", context)


@seated
@require_safe
def settings(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not seat.is_gm:
        return _closed(request, seat)
    scene, gm, code = scenes.load(seat.campaign), seat.player, seat.campaign.table_screen
    context = {
        "players": scene.players,
        "unclaimed": {each.key for each in lookups.seats(seat.campaign_id) if not each.user_id},
        "has_another_gm": sum(player.is_gm for player in scene.players) > 1,
        "switches": fields_of(Offer(switch_addons, scene.table), scene, gm).values(),
        "house_rules": fields_of(Offer(set_house_rules, scene.table), scene, gm).values(),
        "table_screen": code and shareable(request, reverse("table-screen", args=[code])),
        "is_shared": bool(site.GMTOOLS_ADDRESS),
    }
    return render_live(request, seat, "gmtools/settings.html", context)


def _closed(request: HttpRequest, seat: Seat) -> HttpResponse:
    # While the page was open, its add-on was switched off or its reader stopped being a GM.
    if is_redraw(request):
        return HttpResponseClientRedirect(seat.campaign.get_absolute_url())
    raise Http404
