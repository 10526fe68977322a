"""Saying why a request failed, in the form that its sender can show."""

from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from gmtools.guards.bodies import READ_UP_TO, UNREAD, Unread, upload_of
from sessions.access import complaint
from sessions.limits import TooMany

View = Callable[[HttpRequest], HttpResponse]

API = "/api/"


def failure(
    request: HttpRequest, status: int, heading: str, message: str, *, wait: int | None = None
) -> HttpResponse:
    """JSON for the API, a page for a browser's address bar, and plain text for the rest."""
    response: HttpResponse
    if request.path_info.startswith(API):
        response = JsonResponse({"detail": message}, status=status)
    elif "text/html" in request.headers.get("Accept", ""):
        page = render_to_string("error.html", {"heading": heading, "advice": message})
        response = HttpResponse(page, status=status)
    else:
        response = complaint(message, status=status)
    if wait:
        response["Retry-After"] = wait
    add_never_cache_headers(response)
    return response


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in or out replaces the CSRF token, under any other tab that is open."""
    if "HX-Request" in request.headers:
        return complaint("This page has gone stale. Reload it and try again.", status=403)
    return HttpResponse(render_to_string("403_csrf.html", {"reason": reason}), status=403)


class Limits:
    """Middleware that answers for any view that has run into a limit.

    It must come before the CSRF check, which reads the body.
    """

    def __init__(self, get_response: View) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self._get_response(request)

    def process_view(self, request: HttpRequest, view: View, *args: object) -> HttpResponse | None:
        upload, length = upload_of(view), str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > upload.largest:
            return failure(request, 413, "That is too large", upload.advice)
        match request.META.get(UNREAD):
            case Unread.LARGE:
                go_on = {READ_UP_TO: str(upload.largest)}
                refused = upload.refusal(request)
                return refused or HttpResponse(status=HTTPStatus.CONTINUE, headers=go_on)
            case Unread.LATE:
                cause = "It took too long to arrive, so nothing was saved. Send it again."
                response = failure(request, 408, "That did not arrive", cause)
                response["Connection"] = "close"
                return response
            case Unread.NO_ROOM:
                cause = "The server has no room for an upload just now, so nothing was saved."
                return failure(request, 503, "That did not arrive", cause, wait=30)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, TooMany):
            return failure(request, 429, "Not so fast", str(error), wait=error.wait)
        return None
