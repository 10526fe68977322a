"""Who may see what. Every page and stream asks `can_see`, and nothing else decides."""

from msgspec import Struct

from sessions.engine.text import Labelled


class Player(Struct, frozen=True):
    """A person at the table, the GM included: the engine's value for whoever holds a `Seat` row."""

    key: str  # The seat's key.
    name: str
    is_gm: bool = False


class Audience(Struct, frozen=True, forbid_unknown_fields=True):
    """The people who can read something. The GM always can, and by default nobody else."""

    everyone: bool = False
    seats: tuple[str, ...] = ()  # The keys of the seats that can.

    def within(self, other: "Audience") -> "Audience":
        """Return the audience of those who are in both."""
        if self.everyone or other.everyone:
            return other if self.everyone else self
        return Audience(seats=tuple(seat for seat in self.seats if seat in other.seats))


EVERYONE = Audience(everyone=True)
GM_ONLY = Audience()
# A player with no seat, who sees only what everyone may see.
ONLOOKER = Player("", "")


def can_see(player: Player, audience: Audience) -> bool:
    return audience.everyone or player.is_gm or player.key in audience.seats


class Sight(Labelled):
    """What a player picks under "Who sees it". With the player, it gives an `Audience`."""

    EVERYONE = "everyone", "Everyone"
    ME = "me", "Me and the GM"
    GM = "gm", "GM only"

    def audience(self, player: Player) -> Audience:
        if self is Sight.ME:
            return Audience(seats=(player.key,))
        return EVERYONE if self is Sight.EVERYONE else GM_ONLY
