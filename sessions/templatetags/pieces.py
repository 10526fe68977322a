"""The `piece` tag, which caches a part of a page until its values change."""

from types import SimpleNamespace
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from sessions.storage.cache import Cache

register = template.Library()

_pieces = Cache(size=5_000)


@register.simple_tag(takes_context=True)
def piece(context: template.Context, path: str, *place: str, **values: Any) -> SafeString:
    """Work like a cached `include … only`. `place` tells apart pieces that share a template.

    The template gets the values and the campaign's key, and nothing else. So equal values render
    the same for anyone, and no seat can be shown what was rendered for another.
    """
    key = context["campaign"].key
    where = (*(context.get("where") or (key, context["seat"].key)), path, *place)
    given = {"campaign": SimpleNamespace(key=key), "where": where, **values}
    return _pieces.get_or_make(where, values, lambda: render_to_string(path, given))
