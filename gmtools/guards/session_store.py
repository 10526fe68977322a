"""Django's sessions in the database, found by any of several keys, and saved only when changed."""

from collections.abc import Sequence
from typing import Any, Self

from django.contrib.sessions.backends import db
from django.utils import timezone


class SessionStore(db.SessionStore):
    # The key that the browser sent, once it has been found here. Signing in or out leaves it as is.
    loaded_key: str | None = None

    _candidates: Sequence[str] = ()
    _saved: tuple[str | None, dict[str, Any]] | None = None

    @classmethod
    def one_of(cls, keys: Sequence[str]) -> Self:
        """The session that has one of these keys. Nothing is read until it is used."""
        store = cls(keys[0] if keys else None)
        store._candidates = keys
        return store

    def load(self) -> dict[str, Any]:
        if len(self._candidates) > 1:
            known = self.model.objects.filter(
                pk__in=self._candidates, expire_date__gt=timezone.now()
            )
            self._session_key = known.values_list("pk", flat=True).first()
        data: dict[str, Any] = super().load()
        self.loaded_key = self.session_key
        return data

    def save(self, must_create: bool = False) -> None:
        """A view saves its session before it writes anything that depends on it.

        If the middleware then saved it again and the disk had filled, a new seat would be left
        with no cookie.
        """
        if must_create or self._saved != (self.session_key, dict(self.items())):
            super().save(must_create)
            self._saved = None if must_create else (self.session_key, dict(self.items()))
