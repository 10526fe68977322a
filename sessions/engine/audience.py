"""Who may see what. Every page and stream asks `can_see`, and nothing else decides."""

from enum import StrEnum

from msgspec import Struct


class Player(Struct, frozen=True):
    """Whoever holds a seat, the GM included. `key` is the seat's."""

    key: str
    name: str
    is_gm: bool = False


class Audience(Struct, frozen=True, forbid_unknown_fields=True):
    """The GM, and nobody else unless they are named."""

    everyone: bool = False
    seats: tuple[str, ...] = ()

    def within(self, other: "Audience") -> "Audience":
        """Those who are in both."""
        if self.everyone or other.everyone:
            return other if self.everyone else self
        return Audience(seats=tuple(seat for seat in self.seats if seat in other.seats))


EVERYONE = Audience(everyone=True)
GM_ONLY = Audience()
# Someone in no private audience, for what everyone may be shown.
ONLOOKER = Player("", "")


def can_see(player: Player, audience: Audience) -> bool:
    return audience.everyone or player.is_gm or player.key in audience.seats


class Sight(StrEnum):
    """The three answers to "Who sees it"."""

    EVERYONE = "everyone"
    ME = "me"
    GM = "gm"

    @property
    def label(self) -> str:
        return {"everyone": "Everyone", "me": "Me and the GM", "gm": "GM only"}[self]

    def audience(self, player: Player) -> Audience:
        if self is Sight.ME:
            return Audience(seats=(player.key,))
        return EVERYONE if self is Sight.EVERYONE else GM_ONLY
