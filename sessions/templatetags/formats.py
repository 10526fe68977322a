"""Filters that turn the engine's values into text, links and markup."""

import json
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import msgspec
from django import template
from django.urls import reverse
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

from sessions.engine import calendar
from sessions.engine.log.bodies import LoggedRoll
from sessions.engine.running.stakes import Stake
from sessions.engine.text import rewrites, wording

register = template.Library()
register.filter(calendar.moment)
register.filter(wording.numeral)
register.filter(wording.percent)

# With no HTML and no images, a recap can hold only text and links.
_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable("image")


@register.filter
def as_float(fraction: Fraction) -> float:
    return float(fraction)


@register.filter
def markdown(text: str) -> SafeString:
    """Render Markdown, with its headings two levels down so that they come under the page's."""
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        if token.type.startswith("heading"):
            token.tag = f"h{min(6, int(token.tag[1]) + 2)}"
    return SafeString(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


@register.filter
def as_json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


@register.filter
def has_conflict(value: Any) -> bool:
    return isinstance(value, str) and bool(rewrites.conflicts(value))


@register.filter
def roll_url(rolled: LoggedRoll) -> str:
    return _reference_url(rolled.id, rolled.args)


@register.filter
def stake_url(stake: Stake) -> str:
    return _reference_url(stake.roll.id, dict(stake.args))


def _reference_url(roll_id: str, args: Mapping[str, Any]) -> str:
    return reverse("roll", args=[roll_id], query={k: json.dumps(v) for k, v in args.items()})
