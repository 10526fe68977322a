"""The host check, which keeps another site's pages from reaching a server on a home network."""

from contextlib import suppress

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port

from gmtools import folder
from gmtools.guards.failures import View, failure


def check_host(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            request.get_host()
        except DisallowedHost:
            return failure(request, 400, "Not at this address", _advice(request))
        return get_response(request)

    return middleware


def _advice(request: HttpRequest) -> str:
    name, _ = split_domain_port(request.headers.get("Host", ""))
    if not name:
        return "The request's Host header is not a host name."
    return (
        f"This gmtools server does not answer to {name}. If you run it and that name is yours, "
        f"start it again with GMTOOLS_HOSTS={name} in its environment. "
        "For phones on your own network, start it with --lan and use the address that it prints."
    )


def note_address(get_response: View) -> View:
    """On the server's first request, write down where it is, for `gmtools recover` to read."""
    is_noted = False

    def middleware(request: HttpRequest) -> HttpResponse:
        nonlocal is_noted
        if not is_noted and "asgi.scope" in request.META:
            is_noted = True
            own = f"http://127.0.0.1:{request.META['SERVER_PORT']}"
            with suppress(OSError):
                folder.note_address(settings.GMTOOLS_ADDRESS or own)
        return get_response(request)

    return middleware
