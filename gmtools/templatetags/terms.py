"""Template tags that make a word show its rule when it is tapped."""

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from gmtools.rules.terms import split

register = template.Library()


@register.simple_tag
def term(name: str, label: str = "") -> SafeString:
    """Draw a term, or the name of a rule or listed row, as a button. `overlays.js` runs it."""
    button = '<button type="button" class="term" data-term="{}">{}</button>'
    return format_html(button, name, label or name)


@register.filter
def terms(text: object) -> SafeString:
    """Escape a text, and draw the terms in it as buttons."""
    pieces = (term(piece) if is_term else escape(piece) for piece, is_term in split(str(text)))
    return SafeString("".join(pieces))
