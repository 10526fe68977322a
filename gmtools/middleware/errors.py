"""Error responses, each in a format that the request's sender can show."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from sessions.access import plain_error

API_PREFIX = "/api/"


def error_response(
    request: HttpRequest, status: int, heading: str, message: str, *, wait: int | None = None
) -> HttpResponse:
    """Return JSON to the API, a page to a browser's address bar, and plain text to the rest."""
    response: HttpResponse
    if request.path_info.startswith(API_PREFIX):
        response = JsonResponse({"detail": message}, status=status)
    elif "text/html" in request.headers.get("Accept", ""):
        page = render_to_string("error.html", {"heading": heading, "advice": message})
        response = HttpResponse(page, status=status)
    else:
        response = plain_error(message, status=status)
    if wait:
        response["Retry-After"] = wait
    add_never_cache_headers(response)
    return response


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Answer a form that has gone stale, as when signing in on another tab changes the token."""
    if "HX-Request" in request.headers:
        return plain_error("This page has gone stale. Reload it and try again.", status=403)
    return HttpResponse(render_to_string("403_csrf.html", {"reason": reason}), status=403)
