"""The row of links between a campaign's pages."""

from typing import Any

from django import template
from django.urls import reverse

from characters import scenes
from characters.rules.registry import rulebook
from sessions.models import Seat

register = template.Library()


@register.inclusion_tag("gmtools/screen_tabs.html", takes_context=True)
def screen_links(context: template.Context) -> dict[str, Any]:
    """On a player's only sheet there are none, which leaves a phone's first screen to the rolls."""
    seat, here = context["seat"], context["request"].path
    sheets = {} if seat.is_gm else _sheets(seat)
    return {"links": {} if list(sheets) == [here] else sheets | _screens(seat), "here": here}


def _sheets(seat: Seat) -> dict[str, str]:
    own = [each for each in scenes.load(seat.campaign).party if each.character.seat == seat.key]
    return {
        reverse("sheet", args=[seat.campaign.key, each.key]): each.name if own[1:] else "My sheet"
        for each in own
    }


def _screens(seat: Seat) -> dict[str, str]:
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
