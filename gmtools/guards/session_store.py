"""Django's sessions in the database, without the second save of one that has not changed.

A view saves its session before it writes anything that depends on it. If the middleware then
saved it again and the disk had filled, a new seat would be left with no cookie.
"""

from typing import Any

from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    _saved: tuple[str | None, dict[str, Any]] | None = None

    def save(self, must_create: bool = False) -> None:
        if must_create or self._saved != (self.session_key, dict(self.items())):
            super().save(must_create)
            self._saved = None if must_create else (self.session_key, dict(self.items()))
