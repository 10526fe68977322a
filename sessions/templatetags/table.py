"""Tags for the buttons, self-saving fields and QR codes on a campaign's pages."""

import json
from functools import lru_cache

import segno
from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe

from sessions.engine.panels import Field, Offer
from sessions.forms.moves import Form, field_for
from sessions.storage.cache import Cache

register = template.Library()

_INTO_THE_DRAWER = {"hx-target": "#drawer-body", "hx-swap": "innerHTML"}
_fields = Cache(size=5_000)


@register.simple_tag(takes_context=True)
def sends(context: template.Context, offer: Offer) -> SafeString:
    """Return the htmx attributes that make a button send the offer's move, or open its form."""
    url = _url("move-form" if offer.asks else "move", context["campaign"].key, offer.move.id)
    attributes = {
        "type": "button",
        "hx-vals": json.dumps({"subject": offer.key, **offer.choices}),
        "hx-sync": "this:queue all" if offer.repeats else "this:drop",
        **({"hx-get": url, **_INTO_THE_DRAWER} if offer.asks else {"hx-post": url}),
        "aria-description": offer.odds,
        "hx-confirm": offer.move.caution,
    }
    return _escaped(*attributes.items())


@lru_cache(maxsize=4096)
def _escaped(*attributes: tuple[str, str]) -> SafeString:
    return format_html_join(" ", '{}="{}"', (pair for pair in attributes if pair[1]))


@lru_cache(maxsize=4096)
def _url(route: str, *args: str) -> str:
    return reverse(route, args=args)


@register.simple_tag(takes_context=True)
def in_place(
    context: template.Context,
    field: Field,
    *,
    place: str = "page",
    whose: str = "",
    history_url: str = "",
) -> SafeString:
    """Render a field that saves itself. `whose` is added to its label for screen readers."""
    key, name = context["campaign"].key, field.input.name

    def render() -> SafeString:
        form = Form(auto_id=f"{place}-{field.key}-%s")
        form.fields[name] = field_for(field.input, in_place=True)
        form.fields[name].widget.attrs["aria-describedby"] = f"{form[name].auto_id}-error"
        values = {
            "field": form[name],
            "subject": field.key,
            "url": _url("move", key, field.move.id),
            "whose": whose,
            "history_url": history_url,
        }
        return render_to_string("sessions/in_place_field.html", values)

    source = (field.move.id, field.input, history_url)
    return _fields.get_or_make((key, field.key, name, place, whose), source, render)


@register.filter
def own(form: Form, attribute: str) -> object:
    """Return an attribute of the form. A dot would find a field of the same name first."""
    return getattr(form, attribute)


@register.filter
@lru_cache(maxsize=256)
def qr_code(link: str) -> SafeString:
    code = segno.make(link, micro=False)
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code"))
