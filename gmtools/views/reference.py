"""The rules reference, which is generated from the registry. A campaign's part needs a seat."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.middleware import HtmxDetails

from characters import scenes
from characters.rules.chapters import Use
from characters.rules.classes.panel import written_classes
from characters.rules.modules import Module
from gmtools.forms import RollForm
from gmtools.rules import paper, terms
from gmtools.rules.pack_tools.json_schema import published
from gmtools.rules.registry import CHAPTERS
from sessions.access import seated
from sessions.engine.charts import bars, distribution
from sessions.engine.dice import Unsealed
from sessions.engine.odds import TOO_MANY_WAYS, odds
from sessions.engine.rolls import Roll, facts_in_words
from sessions.models import LONGEST_NAME, Seat

_IN_PLACE = "reference/in_place.html"


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    chapters_by_use = {use: [each for each in CHAPTERS if each.use is use] for use in Use}
    return render(request, "reference/index.html", {"chapters_by_use": chapters_by_use})


@seated("GET")
def campaign_rules(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Show a campaign's house rules, and list the chapters that it plays with."""
    scene = scenes.load(seat.campaign)
    modules = scene.rules.modules
    context = {
        "campaign": seat.campaign,
        "seat": seat,
        "written": paper.written_rules(scene),
        "classes": written_classes(scene),
        "options": paper.house_rules(scene),
        "chapters_by_use": {use: [each for each in modules if each.use is use] for use in Use},
    }
    return render(request, "reference/campaign.html", context)


@require_safe
def pack_schema(request: HttpRequest) -> HttpResponse:
    """Serve the JSON Schema of a pack, to an editor at any origin."""
    headers = {"Access-Control-Allow-Origin": "*"}
    return HttpResponse(published(), content_type="application/schema+json", headers=headers)


@require_safe
def chapter(request: HttpRequest, seat: Seat | None = None, *, chapter_id: str) -> HttpResponse:
    context = _context(seat, _chapter_or_404(seat, chapter_id))
    return render(request, "reference/chapter.html", context)


@require_safe
def rule(
    request: HttpRequest, seat: Seat | None = None, *, chapter_id: str, rule_id: str
) -> HttpResponse:
    """Show one rule in a dialog, or list the chapter's if it has none with that id."""
    found = _chapter_or_404(seat, chapter_id)
    named = next((each for each in found.rules if each.id == rule_id), None)
    return render(request, _IN_PLACE, _context(seat, found) | {"rule": named})


@seated("GET")
def term(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Show in a dialog what a word means in this campaign."""
    word = request.GET.get("q", "")[:LONGEST_NAME]
    found = terms.explain(word, scenes.load(seat.campaign).rules)
    context = found._asdict() if found else {"term": word}
    return render(request, _IN_PLACE, _context(seat, None) | context)


@require_safe
@never_cache
def roll(request: HttpRequest, seat: Seat | None = None, *, roll_id: str) -> HttpResponse:
    """Show a roll's odds, and make it if asked. That is a GET, since a POST would need a cookie."""
    chapter, roll = _roll_or_404(seat, roll_id)
    form = RollForm(roll, request.GET)
    context = _context(seat, chapter) | {"rule": chapter.rule_for(roll), "form": form}
    page = _IN_PLACE if HtmxDetails(request).target == "rule-body" else "reference/roll.html"
    if not form.is_valid():
        return render(request, page, context, status=422)
    if not (found := odds(roll, **form.cleaned_data)).are_known:
        form.add_error(roll.inputs[0].name, TOO_MANY_WAYS)
        return render(request, page, context, status=422)
    # Impossible outcomes keep their bars, so that the chart holds still as the form changes.
    chances = ((it.label, found.outcomes.get(it, Fraction()), it.tone) for it in roll.outcomes)
    prices = {label: distribution(found.prices[fact]) for fact, label in roll.prices.items()}
    context["odds"] = {"outcomes": bars(chances), "prices": prices, "exact": found.exact}
    if "throw" in request.GET:
        verdict = roll(dice := Unsealed(), **form.cleaned_data)
        facts = facts_in_words(verdict)
        context["result"] = {"dice": dice.thrown, "outcome": verdict.outcome, "facts": facts}
    return render(request, page, context)


campaign_chapter, campaign_rule, campaign_roll = (seated("GET")(it) for it in (chapter, rule, roll))


def _context(seat: Seat | None, chapter: Module | None) -> dict[str, Any]:
    if seat:
        return {"chapter": chapter, "campaign": seat.campaign, "ruleset": seat.campaign.glossary}
    return {"chapter": chapter, "ruleset": chapter and chapter.id}


def _chapters(seat: Seat | None) -> Sequence[Module]:
    """Return the built-in chapters, or a campaign's. Only its GM may read a pack that is off."""
    if not seat:
        return CHAPTERS
    rules = scenes.load(seat.campaign).rules
    return [*rules.modules, *(rules.all_addons if seat.is_gm else ())]


def _chapter_or_404(seat: Seat | None, chapter_id: str) -> Module:
    for each in _chapters(seat):
        if each.id == chapter_id:
            return each
    raise Http404


def _roll_or_404(seat: Seat | None, roll_id: str) -> tuple[Module, Roll[...]]:
    for chapter in (*_chapters(seat), *CHAPTERS):
        for roll in chapter.rolls:
            if roll.id == roll_id:
                return chapter, roll
    raise Http404
