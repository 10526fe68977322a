"""The log as one player reads it."""

from collections.abc import Collection, Sequence
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django_htmx.http import trigger_client_event
from django_htmx.middleware import HtmxDetails

from sessions.engine.audience import Sight
from sessions.engine.bodies import Mark
from sessions.engine.entries import Part, digest, visible
from sessions.engine.readings import Reading
from sessions.engine.table_moves import REAL_DICE
from sessions.models import Entry, Seat
from sessions.records import table_of

PAGE = 40


def render_entry(entry: Entry, parts: Sequence[Part], marks: Collection[Mark] = ()) -> SafeString:
    """An entry never changes, so it is drawn once for each set of parts and marks."""
    salts = [part.salt for part in parts]
    key = "entry-" + digest([entry.campaign.key, entry.hash, salts, sorted(marks)])
    return SafeString(cache.get_or_set(key, lambda: _drawn(entry, parts, marks)))


def _drawn(entry: Entry, parts: Sequence[Part], marks: Collection[Mark]) -> str:
    """The template gets only the parts given, and never the entry's own."""
    context = {
        "campaign_key": entry.campaign.key,
        "seq": entry.seq,
        "session": entry.session.number,
        "seat_key": entry.seat.key,
        "who": entry.who,
        "at": entry.at,
        "token": entry.token,
        "marks": sorted(marks),
        "reading": Reading(parts),
    }
    return render_to_string("sessions/entry.html", context)


def render_entries(seat: Seat, entries: Sequence[Entry]) -> list[SafeString]:
    marks = seat.campaign.marks_on(entries)
    return [
        render_entry(entry, visible(seat.player, entry.parts), marks[entry.seq])
        for entry in entries
    ]


def log_page(seat: Seat, up_to: int) -> dict[str, Any]:
    entries = seat.campaign.entries.up_to(up_to, count=PAGE).select_related("seat", "session")
    return {
        "campaign": seat.campaign,
        "entries": render_entries(seat, list(entries)),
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
    real_dice = table_of(seat.campaign).option(REAL_DICE)
    if is_redraw(request):
        response = render(request, f"{template}#live", context)
        # The dice box is outside the live part, and follows this house rule.
        return trigger_client_event(response, "real-dice", {"allowed": real_dice})
    dock = {"sights": list(Sight), "real_dice": real_dice, "saved_rolls": seat.saved_rolls.all()}
    return render(request, template, {**context, **log_page(seat, seat.campaign.last_seq), **dock})


def is_redraw(request: HttpRequest) -> bool:
    return bool(HtmxDetails(request))
