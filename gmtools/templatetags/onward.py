from urllib.parse import urlencode

from django import template

from gmtools.accounts import onward

register = template.Library()


@register.simple_tag(takes_context=True)
def onward_query(context: template.Context) -> str:
    """The end of a link to an account page. Some error pages are drawn with no request."""
    query = onward.query(context["request"]) if "request" in context else {}
    return f"?{urlencode(query, safe='/')}" if query else ""
