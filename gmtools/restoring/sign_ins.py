"""Keeping browsers signed in under a data folder's secret key, which may not be the backup's."""

import zlib
from typing import Any

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.core.signing import TimestampSigner
from django.utils.crypto import salted_hmac

# Django's own, with which it ties a session to its user's password.
_SALT = "django.contrib.auth.models.AbstractBaseUser.get_session_auth_hash"


class _Trusting(TimestampSigner):
    def unsign(self, value: str, max_age: Any = None) -> str:
        return value.rsplit(self.sep, 2)[0]


def _contents(session: Session) -> dict[str, Any]:
    """Whatever key signed it: whoever could alter a session could alter the rest of the file."""
    try:
        return dict(_Trusting().unsign_object(session.session_data))
    except (ValueError, zlib.error):
        return {}  # Django, too, takes a damaged session for an empty one.


def user_id_of(session: Session) -> int:
    """0 if nobody is signed in to it."""
    return int(_contents(session).get(SESSION_KEY, 0))


def sign_again(old_key: str | None) -> None:
    """Sign each session with this folder's key, unless a change of password had ended it.

    Without the key that the backup was made under, that can be ruled out only for a user who has
    never had a password.
    """
    users = User.objects.in_bulk()
    for session in Session.objects.all():
        if not (user := users.get(user_id_of(session))):
            continue
        contents = _contents(session)
        is_current = contents[HASH_SESSION_KEY] == _hash_of(user, old_key or settings.SECRET_KEY)
        if is_current or not (old_key or user.has_usable_password()):
            contents[HASH_SESSION_KEY] = user.get_session_auth_hash()
            session.session_data = Session.objects.encode(contents)
            session.save(update_fields=["session_data"])


def _hash_of(user: User, key: str) -> str:
    return salted_hmac(_SALT, user.password, key, algorithm="sha256").hexdigest()
