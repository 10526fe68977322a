"""A character's sheet, the drawer behind each of its cards, and guided creation."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from characters import scenes
from characters.rules.fights.panels import Melee
from characters.rules.moves import creation, deaths, edits, health, roster
from characters.rules.scene import Draft, Scene
from characters.rules.sheet import Character, Row, Sheet
from characters.vitals import Vitals, figures
from sessions import history
from sessions.access import complaint, seated
from sessions.engine.audience import Player, can_see
from sessions.engine.panels import Offer, Panel, fields_of, prompts_panel, working
from sessions.engine.play import private_to_keeper
from sessions.forms import MoveForm
from sessions.models import Seat
from sessions.rendering import is_redraw, render_live


@seated
@require_safe
def sheet(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    scene, player = scenes.load(seat.campaign), seat.player
    if (shown := _sheet_at(scene, key)) is None:
        # While this page was open, its creation was undone or its passing body went.
        if is_redraw(request):
            return HttpResponseClientRedirect(seat.campaign.get_absolute_url())
        raise Http404
    character = shown.character
    care = [
        Offer(health.hurt, character, "Damage", asks=True),
        Offer(health.heal, character, asks=True),
        Offer(health.take_a_breather, character),
        Offer(health.rest_for_a_night, character),
        Offer(deaths.tend, character, "Tend", asks=True),
    ]
    fate = [
        Offer(roster.reassign, character, asks=True),
        Offer(roster.retire, character),
        Offer(deaths.perish, character),
        *(
            [Offer(roster.reinstate, scene.table, choices={"character": key})]
            if character.retired
            else []
        ),
    ]
    may_read_notes = can_see(player, private_to_keeper(scene, character))
    context = {
        "vitals": Vitals.of(scene, shown, player),
        "notes": character.notes if may_read_notes else "",
        "care": working(care, scene, player),
        "fate": working(fate, scene, player),
        "melee": Melee.of(scene, player, shown),
        "successors": _successors(scene, character, player),
        "prompts": prompts_panel(scene, player, about=key),
        "panels": [panel.seen_by(player, scene) for panel in scene.rules.panels(scene, shown)],
    }
    return render_live(request, seat, "characters/sheet.html", context)


def _sheet_at(scene: Scene, key: str) -> Sheet | None:
    """A foe has no sheet to read."""
    return None if (found := scene.sheets.get(key)) is None or found.is_foe else found


def _successors(scene: Scene, character: Character, player: Player) -> list[Offer]:
    if not (character.dead and character.seat == player.key):
        return []
    return [Offer(move, scene.table) for move in (creation.random_character, creation.start_draft)]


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
        "trail": history.trail(seat, dict.fromkeys([key, *card.sources], ())),
        "roll": working([card.tap] if card.tap else [], scene, player),
        "quick": working(card.quick, scene, player),
        "more": working(more, scene, player),
        "fields": [
            field
            for move in (edits.edit, edits.edit_unfound)
            for field in fields_of(Offer(move, row), scene, player).values()
        ],
    }
    return render(request, "characters/drawer.html", context)


@seated
@require_safe
def number(request: HttpRequest, seat: Seat, key: str, name: str) -> HttpResponse:
    """The entries that made one of the numbers at the head of a sheet."""
    scene = scenes.load(seat.campaign)
    numbers = figures(scene, shown) if (shown := _sheet_at(scene, key)) else {}
    if (figure := numbers.get(name)) is None:
        return complaint("That is no longer there.", status=404)
    context = {"figure": figure, "key": key, "trail": history.trail(seat, figure.sources)}
    return render(request, "characters/number.html", {"campaign": seat.campaign, **context})


def _panels_with(scene: Scene, key: str, player: Player) -> list[Panel]:
    row = scene.find(key)
    if isinstance(row, Row) and row.owner:
        shown = _sheet_at(scene, row.owner)
        return scene.rules.panels(scene, shown) if shown else []
    return [overview(scene) for overview in scene.rules.overviews] if player.is_gm else []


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
    current = next(iter(creation.unanswered(scene, found)), None)
    steps = []
    for step in scene.rules.steps:
        roll, choose = creation.moves_of(step)
        answer = found.answers.get(step.id)
        call = Offer(choose, found).call(scene, player) if step is current else None
        steps.append(
            {
                "step": step,
                "summary": answer and step.summary(scene, answer),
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
