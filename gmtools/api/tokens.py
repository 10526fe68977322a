"""Seat tokens: making one, and finding whose it is."""

import secrets

from sessions.engine.entries import digest
from sessions.engine.refusals import Refusal
from sessions.engine.text.typed import same_name
from sessions.log import locked_log
from sessions.models import Seat, SeatToken

# It lets a person, or a secret scanner, tell one for what it is.
PREFIX = "gmt_"
MOST_TOKENS = 20


def make(seat: Seat, *, name: str, scope: str) -> str:
    """The secret, which is not stored."""
    secret = PREFIX + secrets.token_urlsafe(32)
    with locked_log(seat):
        names = [token.name for token in seat.tokens.all()]
        if any(same_name(name, taken) for taken in names):
            raise Refusal(f"You have a token called “{name}”. Revoke it, or choose another name.")
        if len(names) >= MOST_TOKENS:
            raise Refusal(f"A seat can have {MOST_TOKENS} tokens. Revoke one first.")
        seat.tokens.create(name=name, scope=scope, digest=digest(secret))
    return secret


def revoke(seat: Seat, key: str) -> None:
    with locked_log(seat):
        seat.tokens.filter(key=key).delete()


def find(secret: str) -> SeatToken | None:
    tokens = SeatToken.objects.filter(seat__retired=False).select_related("seat__campaign")
    return tokens.filter(digest=digest(secret)).first()
