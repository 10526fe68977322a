"""A campaign's front page: the dashboard for its GM, and the table for its players."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from characters import scenes
from characters.rules.basics.fight_panel import FightPanel
from characters.rules.creation import drafts
from characters.rules.scene import Scene
from characters.vitals import Vitals
from gmtools.rules.downtime.panels import calendar_offers
from gmtools.rules.downtime.rests import night
from gmtools.rules.requests import moves as requests
from sessions.access import seated, shareable
from sessions.engine.audience import Player
from sessions.engine.panels import Offer, available, prompts_panel, waiting_panel
from sessions.history.rendering import render_live
from sessions.models import Seat


@seated
@require_safe
def front_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    scene = scenes.load(seat.campaign)
    context = scenes.cached_for(scene, seat, "front", lambda: _table(scene, seat.player))
    if seat.is_gm:
        context = context | _dashboard(request, seat, scene)
        return render_live(request, seat, "gmtools/dashboard.html", context)
    return render_live(request, seat, "gmtools/lobby.html", context)


def _table(scene: Scene, player: Player) -> dict[str, Any]:
    party = [Vitals.of(scene, sheet, player) for sheet in scene.party]
    return {
        "party": party,
        "own": [each for each in party if each.character.seat == player.key],
        "others": [each for each in party if each.character.seat != player.key],
        "retired": scene.retired,
        "drafts": [draft for draft in scene.drafts if draft.seat == player.key],
        "melee": FightPanel.of(scene, player),
        "prompts": prompts_panel(scene, player),
        "random_character": Offer(drafts.random_character, scene.table),
        "build_character": Offer(drafts.start_draft, scene.table),
        "alerts": scene.rules.front.for_player(player, scene),
        "modules": [scene.rules.ruleset, *scene.rules.addons],
    }


def _dashboard(request: HttpRequest, gm: Seat, scene: Scene) -> dict[str, Any]:
    table = scene.table
    return {
        "asking": available([Offer(requests.ask, table, asks=True)], scene, gm.player),
        "waiting": waiting_panel(scene, gm.player),
        "session": gm.campaign.open_session(),
        "invite": shareable(request, reverse("join", args=[gm.campaign.invite])),
        "is_shared": bool(settings.GMTOOLS_ADDRESS),
        "time_offers": available(
            [*calendar_offers(table), Offer(night, table, asks=True)], scene, gm.player
        ),
    }
