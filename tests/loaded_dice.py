"""Scripted dice for the real server, with no back door in it.

Whoever can read a session's secret can search for a token that gives the faces they want.
"""

import secrets

from sessions.engine.seals import Sealed


def token_for(secret, *dice):
    """Return a token whose sealed dice show these faces. Each die is (sides, face)."""
    while True:
        token = secrets.token_hex(16)
        sealed = Sealed(secret, token)
        if all(sealed.die(sides) == face for sides, face in dice):
            return token
