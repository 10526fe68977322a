"""The smallest parts of the look: icons, emblems and bars. `components.css` styles them."""

import re
from functools import lru_cache
from zlib import crc32

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from lucide.templatetags.lucide import lucide

register = template.Library()

_EMBLEMS = (
    *("amphora", "anchor", "anvil", "apple", "axe", "beer", "bell", "bird", "bone", "bug"),
    *("castle", "cat", "cherry", "chess-bishop", "chess-knight", "cloud-lightning", "clover"),
    *("club", "compass", "crown", "diamond", "dog", "drama", "droplet", "drum", "egg", "feather"),
    *("fish", "flask-round", "flower", "gem", "grape", "guitar", "ham", "hammer", "key-round"),
    *("leaf", "magnet", "moon-star", "mountain", "nut", "orbit", "origami", "paw-print"),
    *("pickaxe", "rabbit", "rainbow", "rat", "ribbon", "rose", "sailboat", "scale", "scissors"),
    *("scroll", "shell", "ship-wheel", "shovel", "snail", "snowflake", "spade", "sprout"),
    *("squirrel", "star", "sun", "telescope", "tent", "tornado", "tree-deciduous", "tree-pine"),
    *("turtle", "wheat", "wind", "wine", "worm", "zap"),
)
_TINCTURES = 7  # `components.css` has a colour for each.
_MOST_SEGMENTS = 24  # A longer bar is drawn in one piece.
_SKIPPED = SafeString('aria-hidden="true"')


@register.simple_tag
@lru_cache(maxsize=256)
def icon(name: str) -> SafeString:
    """Draw one of Lucide's icons, as large as the text around it. Screen readers skip it."""
    # A page has dozens, so the attributes that they all share are in the stylesheet instead.
    shapes = re.sub(r"</?svg[^>]*>|\n *", "", lucide(name))
    return SafeString(f'<svg class="symbol" viewBox="0 0 24 24" {_SKIPPED}>{shapes}</svg>')


@register.simple_tag
def emblem(name: str) -> SafeString:
    """Draw a character's badge. The same name always gets the same figure and colour."""
    tincture, figure = divmod(crc32(name.encode()), len(_EMBLEMS))
    badge = '<span class="emblem" data-tincture="{}">{}</span>'
    return format_html(badge, tincture % _TINCTURES, icon(_EMBLEMS[figure]))


@register.simple_tag
@lru_cache(maxsize=1024)
def bar(value: int, most: int, kind: str = "health", label: str = "") -> SafeString:
    """Draw `value` out of `most`. Screen readers skip a bar with no `label`.

    The `kind` is "health", which turns red at a third, or "clock".
    """
    tone = " low" if kind == "health" and 3 * value <= most else ""
    role = format_html('role="img" aria-label="{}"', label) if label else _SKIPPED
    if most > _MOST_SEGMENTS:
        inside = format_html('<meter max="{}" value="{}" {}></meter>', most, value, _SKIPPED)
    else:
        filled = min(value, most)
        inside = SafeString('<i class="filled"></i>' * filled + "<i></i>" * (most - filled))
    return format_html('<span class="gauge {}{}" {}>{}</span>', kind, tone, role, inside)
