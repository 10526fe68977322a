"""Sessions and their cookies, for servers that share a host.

A browser sends a host's cookies to every port. So a server uses the cookie whose key it knows,
leaves the others alone, and gives a new key the first cookie name that is free.
"""

import re
from collections.abc import Sequence
from itertools import count
from typing import Any, Self

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

_SESSION_KEY = re.compile(r"[a-z0-9]{32}")


# Django salts session data with this class's name, so renaming it would sign everyone out.
class SessionStore(db.SessionStore):
    # The key that the browser sent, once it has been loaded. Signing in or out does not change it.
    loaded_key: str | None = None
    _candidates: Sequence[str] = ()  # Every key that the browser sent.
    _saved: tuple[str | None, dict[str, Any]] | None = None  # The key and data last saved.

    @classmethod
    def one_of(cls, keys: Sequence[str]) -> Self:
        """Return the session that has one of these keys. Nothing is read until it is used."""
        store = cls(keys[0] if keys else None)
        store._candidates = keys
        return store

    def load(self) -> dict[str, Any]:
        if len(self._candidates) > 1:
            live = self.model.objects.filter(expire_date__gt=timezone.now())
            known = live.filter(pk__in=self._candidates)
            self._session_key = known.values_list("pk", flat=True).first()
        data: dict[str, Any] = super().load()
        self.loaded_key = self.session_key
        return data

    def save(self, must_create: bool = False) -> None:
        """Save the session, unless it is unchanged since it was last saved.

        A view saves its session before it writes anything that depends on it. If the middleware
        then saved it again and the disk had filled, a new seat would be left with no cookie.
        """
        if must_create or self._saved != (self.session_key, dict(self.items())):
            super().save(must_create)
            self._saved = None if must_create else (self.session_key, dict(self.items()))


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = SessionStore.one_of(list(_session_cookies(request).values()))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        super().process_response(request, response)
        session, sent = request.session, _session_cookies(request)
        assert isinstance(session, SessionStore)
        own = next((name for name, key in sent.items() if key == session.loaded_key), None)
        cookie = response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        if own and session.is_empty():
            response.delete_cookie(own, samesite=settings.SESSION_COOKIE_SAMESITE)
        elif cookie and cookie.value:
            names = (settings.SESSION_COOKIE_NAME + (f"_{n}" if n > 1 else "") for n in count(1))
            name = own or next(name for name in names if name not in sent)
            response.cookies[name] = cookie.value
            response.cookies[name].update(cookie)
            if cookie.value != session.loaded_key and sent.keys() - {own}:
                # Signing in replaces the CSRF cookie, which the other server's open pages need.
                response.cookies.pop(settings.CSRF_COOKIE_NAME, None)
        return response


def _session_cookies(request: HttpRequest) -> dict[str, str]:
    return {
        name: key
        for name, key in request.COOKIES.items()
        if name.startswith(settings.SESSION_COOKIE_NAME) and _SESSION_KEY.fullmatch(key)
    }
