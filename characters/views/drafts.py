"""Guided creation."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from characters import scenes
from characters.rules.creation import drafts
from characters.rules.scene import Draft
from sessions.access import seated
from sessions.engine.audience import can_see
from sessions.engine.panels import Offer, available
from sessions.engine.play import private_to_player
from sessions.forms.moves import MoveForm
from sessions.history.rendering import is_redraw, render_live
from sessions.models import Seat


@seated
@require_safe
def draft(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    scene, player = scenes.load(seat.campaign), seat.player
    found = scene.find(key)
    if not isinstance(found, Draft) or not can_see(player, private_to_player(scene, found)):
        # A live page is not redirected: its own last move may be taking it to the new sheet.
        if is_redraw(request):
            return render_live(request, seat, "characters/draft.html", {})
        return redirect(seat.campaign)
    current = next((step.id for step in drafts.unanswered(scene, found)), None)
    steps = []
    for step in drafts.steps_of(scene, found.answers):
        roll, choose = drafts.moves_of(step)
        answer = found.answers.get(step.id)
        bound = Offer(choose, found).bind(scene, player) if step.id == current else None
        steps.append(
            {
                "step": step,
                "summary": answer is not None and step.summary(scene, answer),
                "form": bound and MoveForm(bound),
                "roll": Offer(roll, found, "Reroll" if answer else ""),
                "change": Offer(choose, found, "Change", asks=True),
            }
        )
    onward = [Offer(drafts.roll_the_rest, found), Offer(drafts.finish, found)]
    context = {
        "steps": steps,
        "onward": available(onward, scene, player),
        "discard": Offer(drafts.discard_draft, found),
    }
    return render_live(request, seat, "characters/draft.html", context)
