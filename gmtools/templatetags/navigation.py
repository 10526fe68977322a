"""Template tags for links: the tabs of a campaign's pages, and the way to the account pages."""

from typing import Any
from urllib.parse import urlencode

from django import template
from django.urls import reverse

from characters import scenes
from characters.rules.registry import rulebook
from gmtools.accounts.views import next_query
from sessions.models import Seat

register = template.Library()


@register.inclusion_tag("gmtools/screen_tabs.html", takes_context=True)
def screen_links(context: template.Context) -> dict[str, Any]:
    """Render the tabs. A player's only sheet has none, to leave a phone's screen to the rolls."""
    seat, here = context["seat"], context["request"].path
    sheets = {} if seat.is_gm else _sheet_links(seat)
    return {"links": {} if list(sheets) == [here] else sheets | _campaign_links(seat), "here": here}


def _sheet_links(seat: Seat) -> dict[str, str]:
    own = [each for each in scenes.load(seat.campaign).party if each.character.seat == seat.key]
    return {
        reverse("sheet", args=[seat.campaign.key, each.key]): each.name if own[1:] else "My sheet"
        for each in own
    }


def _campaign_links(seat: Seat) -> dict[str, str]:
    campaign = seat.campaign
    links = {campaign.get_absolute_url(): "Party"}
    if seat.is_gm:
        links[reverse("fight", args=[campaign.key])] = "Fight"
    for screen in rulebook(campaign.ruleset, *campaign.addons).screens.values():
        if screen.is_open_to(seat.player):
            links[reverse("screen", args=[campaign.key, screen.id])] = screen.title
    if seat.is_gm:
        links[reverse("settings", args=[campaign.key])] = "Settings"
    return links


@register.simple_tag(takes_context=True)
def next_page_query(context: template.Context) -> str:
    """Return the `?next=` for a link to an account page. Some error pages have no request."""
    query = next_query(context["request"]) if "request" in context else {}
    return f"?{urlencode(query, safe='/')}" if query else ""
