"""Sign-in cookies for servers that share a host.

A browser sends a host's cookies to every port. So a server uses the cookie whose key it knows,
leaves the others alone, and gives a new key the first name that is free.
"""

import re
from itertools import count

from django.conf import settings
from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse

from gmtools.guards.session_store import SessionStore

_KEY = re.compile(r"[a-z0-9]{32}")


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = SessionStore.one_of(list(_sent(request).values()))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        super().process_response(request, response)
        session, sent = request.session, _sent(request)
        assert isinstance(session, SessionStore)
        own = next((name for name, key in sent.items() if key == session.loaded_key), None)
        cookie = response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        if own and session.is_empty():
            response.delete_cookie(own, samesite=settings.SESSION_COOKIE_SAMESITE)
        elif cookie and cookie.value:
            name = own or _free_name(request)
            response.cookies[name] = cookie.value
            response.cookies[name].update(cookie)
            if cookie.value != session.loaded_key and sent.keys() - {own}:
                # Signing in replaces the CSRF cookie, which the other server's open pages need.
                response.cookies.pop(settings.CSRF_COOKIE_NAME, None)
        return response


def _sent(request: HttpRequest) -> dict[str, str]:
    return {
        name: key
        for name, key in request.COOKIES.items()
        if name.startswith(settings.SESSION_COOKIE_NAME) and _KEY.fullmatch(key)
    }


def _free_name(request: HttpRequest) -> str:
    names = (settings.SESSION_COOKIE_NAME + (f"_{n}" if n > 1 else "") for n in count(1))
    taken = _sent(request)
    return next(name for name in names if name not in taken)
