"""Who is calling. The API reads a seat token and never a cookie, so it has no need of CSRF."""

from dataclasses import dataclass

from django.http import HttpRequest
from ninja.security import HttpBearer

from gmtools.api import tokens
from sessions import limits
from sessions.engine.audience import ONLOOKER, Player
from sessions.models import Seat, SeatToken


@dataclass(frozen=True)
class Bearer:
    seat: Seat
    scope: SeatToken.Scope

    @property
    def reader(self) -> Player:
        """Whom every reply is filtered for."""
        return ONLOOKER if self.scope is SeatToken.Scope.WATCH else self.seat.player

    @property
    def may_play(self) -> bool:
        return self.scope is SeatToken.Scope.PLAY


class ApiRequest(HttpRequest):
    auth: Bearer


class SeatTokenAuth(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Bearer | None:
        if (found := tokens.find(token.strip())) is None:
            limits.BAD_TOKENS.count(limits.network_of(request))
            return None
        limits.API_CALLS.count(found.seat.pk)
        return Bearer(found.seat, SeatToken.Scope(found.scope))
