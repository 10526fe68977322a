"""The rules reference. It is generated from the registry, and needs no seat and no database."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.rules.chapters import Use
from characters.rules.modules import Module
from gmtools.roll_form import RollForm
from gmtools.rules.registry import CHAPTERS
from gmtools.trials import try_out
from sessions.engine.rolls import Roll


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    shelves = {use: [each for each in CHAPTERS if each.use is use] for use in Use}
    return render(request, "reference/index.html", {"shelves": shelves})


@require_safe
def chapter(request: HttpRequest, chapter_id: str) -> HttpResponse:
    return render(request, "reference/chapter.html", {"chapter": _chapter_or_404(chapter_id)})


@require_safe
@never_cache
def roll(request: HttpRequest, roll_id: str) -> HttpResponse:
    """A throw is a GET too: it changes nothing, and a POST would need a cookie."""
    chapter, roll = _roll_or_404(roll_id)
    form = RollForm(roll, request.GET)
    context = {"chapter": chapter, "rule": chapter.rule_for(roll), "form": form}
    if not form.is_valid():
        return render(request, "reference/roll.html", context, status=422)
    trial = try_out(roll, form.cleaned_data, throwing="throw" in request.GET)
    return render(request, "reference/roll.html", {**context, "trial": trial})


def _chapter_or_404(chapter_id: str) -> Module:
    for chapter in CHAPTERS:
        if chapter.id == chapter_id:
            return chapter
    raise Http404


def _roll_or_404(roll_id: str) -> tuple[Module, Roll[...]]:
    for chapter in CHAPTERS:
        for roll in chapter.rolls:
            if roll.id == roll_id:
                return chapter, roll
    raise Http404
