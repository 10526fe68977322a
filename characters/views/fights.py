"""The fight's own screen, and the drawer behind each of those who are in it."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters import scenes
from characters.rules.basics import fight_panel
from characters.rules.basics.deaths import tending
from characters.rules.basics.fight_panel import Fighter, FightPanel
from characters.rules.combat import foes, moves
from characters.rules.combat.aiming import can_close_in, hindrance, why_not_aim_at
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.access import seated
from sessions.engine.audience import Player
from sessions.engine.panels import Offer, available, prompts_panel, waiting_panel
from sessions.engine.records import TABLE
from sessions.engine.running.bound import BoundMove
from sessions.forms.moves import MoveForm
from sessions.history.rendering import render_live
from sessions.models import Seat


@seated
@require_safe
def fight(request: HttpRequest, seat: Seat) -> HttpResponse:
    scene, player = scenes.load(seat.campaign), seat.player
    context = {"melee": FightPanel.of(scene, player), "prompts": prompts_panel(scene, player)}
    context |= _for_the_gm(scene, player) if seat.is_gm else {}
    return render_live(request, seat, "characters/fight.html", context)


def _for_the_gm(scene: Scene, gm: Player) -> dict[str, Any]:
    ends = Offer(moves.end, scene.fight) if scene.fight else Offer(moves.start, scene.table)
    return {
        "waiting": waiting_panel(scene, gm),
        "alerts": scene.rules.front.for_player(gm, scene),
        "adding": MoveForm(BoundMove.of(scene, gm, foes.add.id, TABLE)),
        "bestiary": fight_panel.bestiary(scene).for_player(gm, scene),
        "start_or_end": available([ends], scene, gm),
    }


@seated
@require_safe
def fighter(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    scene, player = scenes.load(seat.campaign), seat.player
    if not ((target := scene.sheets.get(key)) and target.is_fighting):
        return render(request, "characters/fighter.html")
    attacker = fight_panel.acting_for(scene, player, scene.sheets.get(request.GET.get("as", "")))
    attacks = fight_panel.aimed_at(scene, player, attacker, target) if attacker else []
    aid = tending(scene, attacker.character, target) if attacker else []
    context = {
        "campaign": seat.campaign,
        "fighter": Fighter.of(scene, target, player),
        "attacker": attacker,
        "hindrance": attacker and attacker != target and _bar_to(scene, attacker, target),
        "attacks": [(each, replace(each, asks=True)) for each in attacks],
        "aid": available(aid, scene, player),
        "handling": fight_panel.handling(scene, player, target),
    }
    return render(request, "characters/fighter.html", context)


def _bar_to(scene: Scene, attacker: Sheet, target: Sheet) -> str | None:
    """Why there is no attack to offer."""
    return (
        why_not_aim_at(scene, target.key)
        or hindrance(scene, attacker)
        or can_close_in(scene, attacker.character)
    )
