"""The log as one player reads it."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django_htmx.middleware import HtmxDetails

from sessions.engine.audience import Player, Sight
from sessions.engine.entries import Part, Reading, visible
from sessions.models import Entry, Seat

PAGE = 40


def render_entry(entry: Entry, parts: Sequence[Part]) -> SafeString:
    """The template gets only the parts given, and never the entry's own."""
    head = {"seq": entry.seq, "who": entry.who, "at": entry.at, "token": entry.token}
    return render_to_string(
        "sessions/entry.html",
        {**head, "reading": Reading.of(parts)},
    )


def render_entries(player: Player, entries: Iterable[Entry]) -> list[SafeString]:
    return [render_entry(entry, visible(player, entry.parts)) for entry in entries]


def log_page(seat: Seat, up_to: int) -> dict[str, Any]:
    entries = seat.campaign.entries.up_to(up_to, count=PAGE)
    return {
        "campaign": seat.campaign,
        "entries": render_entries(seat.player, entries),
        "earlier": max(0, up_to - PAGE),
    }


def render_live(
    request: HttpRequest, seat: Seat, template: str, context: dict[str, Any]
) -> HttpResponse:
    """A page with the log beside it or, when it is redrawing itself, only its `live` part.

    The cursor is the one read with the seat, before anything else on the page, so whatever
    changes while the page is being made still arrives by the stream.
    """
    context = {"seat": seat, "campaign": seat.campaign, **context}
    if is_redraw(request):
        return render(request, f"{template}#live", context)
    log = log_page(seat, seat.campaign.last_seq)
    return render(request, template, {**context, **log, "sights": list(Sight)})


def is_redraw(request: HttpRequest) -> bool:
    return bool(HtmxDetails(request))
