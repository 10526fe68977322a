"""The template filter that makes a word show its rule when it is tapped."""

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from gmtools.rules.terms import split

register = template.Library()


def _button(term: str) -> SafeString:
    """Draw a term as a button, which `overlays.js` runs."""
    return format_html('<button type="button" class="term" data-term="{0}">{0}</button>', term)


@register.filter
def terms(text: object) -> SafeString:
    """Escape a text, and draw the terms in it as buttons."""
    pieces = (_button(piece) if is_term else escape(piece) for piece, is_term in split(str(text)))
    return SafeString("".join(pieces))
