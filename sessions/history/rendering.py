"""The log as one player reads it."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from functools import lru_cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django_htmx.http import trigger_client_event
from django_htmx.middleware import HtmxDetails

from sessions.engine.audience import Player, Sight
from sessions.engine.entries import Part, visible
from sessions.engine.log.bodies import Mark
from sessions.engine.log.content import EntryContent
from sessions.engine.table_moves import REAL_DICE
from sessions.models import Entry, Seat
from sessions.storage import lookups
from sessions.storage.scans import batches
from sessions.storage.stores import table_of

PAGE = 40
_LIVE_PAGE, _LIVE_PART = "sessions/live_page.html", "sessions/live_part.html"


@lru_cache(maxsize=5_000)
def _drawings(campaign_key: str, entry_hash: str) -> dict[Hashable, SafeString]:
    """An entry never changes, so each way of reading it is drawn once."""
    return {}


def render_entry(entry: Entry, player: Player, marks: Collection[Mark] = ()) -> SafeString:
    parts, marked = visible(player, entry.parts), frozenset(marks)
    drawings = _drawings(entry.campaign_key, entry.hash)
    content = (tuple(part.salt for part in parts), marked)
    if content not in drawings:
        drawings[content] = _drawn(entry, parts, marks)
    # Under the player too, so that a later page need not load the entry to learn its parts.
    drawings[player, marked] = drawings[content]
    return drawings[content]


def _drawn(entry: Entry, parts: Sequence[Part], marks: Collection[Mark]) -> SafeString:
    """The template gets only the parts given, and never the entry's own."""
    context = {
        "campaign_key": entry.campaign_key,
        "seq": entry.seq,
        "session": entry.session_number,
        "seat_key": entry.seat_key,
        "who": entry.who,
        "at": entry.at,
        "token": entry.token,
        "marks": sorted(marks),
        "content": EntryContent(parts),
    }
    return render_to_string("sessions/entry.html", context)


def render_entries(seat: Seat, entries: Sequence[Entry]) -> list[SafeString]:
    marks = seat.campaign.marks_on(entries)
    return [render_entry(entry, seat.player, marks[entry.seq]) for entry in entries]


def log_page(seat: Seat, up_to: int) -> dict[str, Any]:
    campaign, player, earlier = seat.campaign, seat.player, max(0, up_to - PAGE)
    marks = defaultdict(set)
    for stamp in lookups.stamps(campaign.pk, earlier, up_to):
        marks[stamp.seq].add(Mark(stamp.mark))
    drawn = {
        seq: _drawings(campaign.key, entry_hash).get((player, frozenset(marks[seq])))
        for seq, entry_hash in lookups.hashes(campaign.pk, earlier, up_to)
    }
    if missing := [seq for seq, html in drawn.items() if html is None]:
        for batch in batches(lookups.sizes(campaign.pk, missing[0] - 1, missing[-1])):
            for entry in lookups.entries_to_draw(campaign.pk, batch[0] - 1, batch[-1]):
                drawn[entry.seq] = render_entry(entry, player, marks[entry.seq])
    return {"campaign": campaign, "entries": list(drawn.values()), "earlier": earlier}


def render_live(
    request: HttpRequest, seat: Seat, template: str, context: dict[str, Any]
) -> HttpResponse:
    """A page with the log beside it or, when it is redrawing itself, only its `live` part.

    The cursor is the one read with the seat, before anything else on the page, so whatever
    changes while the page is being made still arrives by the stream.
    """
    context = {"seat": seat, "campaign": seat.campaign, "base_template": _LIVE_PAGE, **context}
    real_dice = table_of(seat.campaign).option(REAL_DICE)
    if is_redraw(request):
        response = render(request, template, {**context, "base_template": _LIVE_PART})
        # The dice box is outside the live part, and follows this house rule.
        return trigger_client_event(response, "real-dice", {"allowed": real_dice})
    saved_rolls = lookups.saved_rolls(seat.pk)
    dock = {"sights": list(Sight), "real_dice": real_dice, "saved_rolls": saved_rolls}
    return render(request, template, {**context, **log_page(seat, seat.campaign.last_seq), **dock})


def is_redraw(request: HttpRequest) -> bool:
    return bool(HtmxDetails(request))
