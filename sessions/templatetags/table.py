"""Buttons, fields and codes, for any page of a campaign."""

import json
from typing import Any

import segno
from django import template
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from sessions.engine.panels import Field, Offer
from sessions.forms import Form, field_for

register = template.Library()


@register.inclusion_tag("sessions/sends.html", takes_context=True)
def sends(context: template.Context, offer: Offer) -> dict[str, Any]:
    """The attributes that make a button do what the offer says."""
    route = "move-form" if offer.asks else "move"
    return {
        "offer": offer,
        "url": reverse(route, args=[context["campaign"].key, offer.move.id]),
        "values": json.dumps({"subject": offer.subject.key, **offer.choices}),
    }


@register.inclusion_tag("sessions/field.html", takes_context=True)
def in_place(
    context: template.Context,
    field: Field,
    *,
    place: str = "page",
    whose: str = "",
    story: str = "",
) -> dict[str, Any]:
    """A field that saves itself. `whose` completes its label where a page has several alike.

    `story` is the address of the entries that made its number.
    """
    name = field.input.name
    form = Form(auto_id=f"{place}-{field.subject.key}-%s")
    form.fields[name] = field_for(field.input)
    form.fields[name].widget.attrs["aria-describedby"] = f"{form[name].auto_id}-error"
    return {
        "field": form[name],
        "subject": field.subject.key,
        "url": reverse("move", args=[context["campaign"].key, field.move.id]),
        "whose": whose,
        "story": story,
    }


@register.filter
def qr_code(link: str) -> SafeString:
    code = segno.make(link, micro=False)
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code"))
