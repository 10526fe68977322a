"""Guided creation."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from characters import scenes
from characters.rules.moves import creation
from characters.rules.scene import Draft
from sessions.access import seated
from sessions.engine.audience import can_see
from sessions.engine.panels import Offer, working
from sessions.engine.play import private_to_keeper
from sessions.forms import MoveForm
from sessions.models import Seat
from sessions.rendering import is_redraw, render_live


@seated
@require_safe
def draft(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    scene, player = scenes.load(seat.campaign), seat.player
    found = scene.find(key)
    if not isinstance(found, Draft) or not can_see(player, private_to_keeper(scene, found)):
        # A live page is not redirected: its own last move may be taking it to the new sheet.
        if is_redraw(request):
            return render_live(request, seat, "characters/draft.html", {})
        return redirect(seat.campaign)
    current = next((step.id for step in creation.unanswered(scene, found)), None)
    steps = []
    for step in creation.steps_of(scene, found.answers):
        roll, choose = creation.moves_of(step)
        answer = found.answers.get(step.id)
        call = Offer(choose, found).call(scene, player) if step.id == current else None
        steps.append(
            {
                "step": step,
                "summary": answer is not None and step.summary(scene, answer),
                "form": call and MoveForm(call),
                "roll": Offer(roll, found, "Reroll" if answer else ""),
                "change": Offer(choose, found, "Change", asks=True),
            }
        )
    onward = [Offer(creation.roll_the_rest, found), Offer(creation.finish, found)]
    context = {
        "steps": steps,
        "onward": working(onward, scene, player),
        "discard": Offer(creation.discard_draft, found),
    }
    return render_live(request, seat, "characters/draft.html", context)
