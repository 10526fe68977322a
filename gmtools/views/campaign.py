"""A campaign's front page: the dashboard for its GM, and the table for its players."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from characters import scenes
from characters.rules.fights.panels import Melee
from characters.rules.moves import campaign as campaign_moves
from characters.rules.moves import creation
from characters.rules.scene import Scene
from characters.vitals import Vitals
from sessions.access import seated, shareable
from sessions.engine.panels import Offer, fields_of, prompts_panel, waiting_panel
from sessions.models import Seat
from sessions.rendering import render_live

_STRETCHES = {"+10 min": (10, "minutes"), "+1 hour": (1, "hours"), "+1 week": (1, "weeks")}


@seated
@require_safe
def front_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    scene, player = scenes.load(seat.campaign), seat.player
    party = [Vitals.of(scene, sheet, player) for sheet in scene.party]
    context = {
        "party": party,
        "retired": [sheet for sheet in scene.sheets.values() if sheet.character.retired],
        "drafts": [draft for draft in scene.drafts if draft.seat == seat.key],
        "melee": Melee.of(scene, player),
        "prompts": prompts_panel(scene, player),
        "random_character": Offer(creation.random_character, scene.table),
        "build_character": Offer(creation.start_draft, scene.table),
        "modules": scene.rules.modules,
    }
    if seat.is_gm:
        context |= _dashboard(request, seat, scene)
        return render_live(request, seat, "gmtools/dashboard.html", context)
    context["own"] = [each for each in party if each.character.seat == seat.key]
    context["others"] = [each for each in party if each.character.seat != seat.key]
    return render_live(request, seat, "gmtools/lobby.html", context)


def _dashboard(request: HttpRequest, gm: Seat, scene: Scene) -> dict[str, Any]:
    table, pass_time = scene.table, campaign_moves.pass_time
    return {
        "overviews": [each(scene).seen_by(gm.player, scene) for each in scene.rules.overviews],
        "waiting": waiting_panel(scene, gm.player),
        "session": gm.campaign.open_session(),
        "players": scene.players,
        "invite": shareable(request, reverse("join", args=[gm.campaign.invite])),
        "is_shared": bool(settings.GMTOOLS_ADDRESS),
        "time_offers": [
            *(
                Offer(
                    pass_time, table, label, choices={"amount": amount, "unit": unit}, repeats=True
                )
                for label, (amount, unit) in _STRETCHES.items()
            ),
            Offer(campaign_moves.next_morning, table),
            Offer(pass_time, table, asks=True),
        ],
        "house_rules": fields_of(
            Offer(campaign_moves.set_house_rules, table), scene, gm.player
        ).values(),
    }
