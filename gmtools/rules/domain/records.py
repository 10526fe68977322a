"""The records of a war: the map, the sides, and what each side writes in secret.

Keys are fixed, such as "B3" and "side-0", so that an undo can never bring back a duplicate.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Self

from characters.rules.scene import Play, Scene
from gmtools.rules.domain.grid import position_of
from sessions.engine.audience import Audience, Player, can_see
from sessions.engine.records import Change, LoggedChange, Op, Record, Topic

REALM = "realm"
WEEKS = 5
BANNERS = "●▲■◆★✚"
MOST_IN_A_HEX = 9


class Terrain(StrEnum):
    PLAIN = "plain"
    FOREST = "forest"
    SWAMP = "swamp"
    MOUNTAIN = "mountain"
    PASS = "pass"
    RIVER = "river"
    FORD = "ford"


class WarRecord(Record, frozen=True, kw_only=True):
    """A record that is on nobody's sheet, and has a fixed key."""

    @classmethod
    def all(cls, scene: Scene) -> list[Self]:
        return sorted((it for it in scene.unowned if isinstance(it, cls)), key=lambda it: it.key)

    @classmethod
    def get(cls, scene: Scene, key: str) -> Self:
        found = scene.find(key)
        assert isinstance(found, cls), f"There is no {cls.kind} {key}."
        return found

    @classmethod
    def of(cls, scene: Scene, subject: Record) -> Self | None:
        """Return a side's order, commitment or battle, or the battle in a hex."""
        return next((each for each in cls.all(scene) if subject.key in each.needs), None)

    def create(self, play: Play) -> Self:
        """Create the record under its own key, replacing any that has that key."""
        if old := play.scene.find(self.key):
            play.remove(old, "")
        play.apply(Change(Op.CREATE, self, "", self.audience))
        return self


class Realm(WarRecord, frozen=True, kw_only=True):
    """The state of the war."""

    kind = "realm"
    key: str = REALM
    week: int = 0  # 0 before the war, and one past the last week after it.
    stage: int = 0  # The start, each march and each battle add 1, so only the latest can be undone.

    @classmethod
    def current(cls, scene: Scene) -> Self | None:
        return next(iter(cls.all(scene)), None)

    @property
    def is_at_war(self) -> bool:
        return 1 <= self.week <= WEEKS

    @property
    def is_over(self) -> bool:
        return self.week > WEEKS

    @classmethod
    def recap_of(cls, changes: Sequence[LoggedChange]) -> Iterable[tuple[Topic, str]]:
        """Name the winner, in the words of the change that ended the last week."""
        ends = (each for each in changes if each.fields.get("week", (0, 0))[1] > WEEKS)
        return [(Topic.ADVANCES, each.wording) for each in ends]

    def loose_end(self, scene: Scene) -> str | None:
        return f"The war is in week {self.week} of {WEEKS}" if self.is_at_war else None


class Hex(WarRecord, frozen=True, kw_only=True):
    """One hex of the map, keyed by its name. Its knights and wizards are in nobody's army."""

    kind = "hex"
    terrain: Terrain = Terrain.PLAIN
    road: bool = False
    castle: bool = False
    bandits: int = 0
    knights: int = 0
    wizards: int = 0
    holder: str | None = None  # The key of a side.

    @classmethod
    def by_name(cls, scene: Scene) -> dict[str, Self]:
        return {it.key: it for it in sorted(cls.all(scene), key=lambda it: position_of(it.key))}

    @property
    def name(self) -> str:
        return self.key

    @property
    def needs(self) -> tuple[str, ...]:
        return (REALM, self.holder) if self.holder else (REALM,)

    @property
    def is_stronghold(self) -> bool:
        return self.castle or self.terrain in (Terrain.PASS, Terrain.FOREST)

    @property
    def tokens(self) -> dict[str, int]:
        """Count the tokens here, leaving out any kind that has none."""
        counts = {"bandit": self.bandits, "knight": self.knights, "wizard": self.wizards}
        return {kind: count for kind, count in counts.items() if count}


class Side(WarRecord, frozen=True, kw_only=True):
    """One side in the war, which has a single army."""

    kind = "side"
    name: str
    seat: str | None  # None if the GM leads it.
    banner: int  # Its place in `BANNERS`.
    home: str  # The hex that its army falls back towards.
    camp: str  # The hex that its army is in.
    knights: int
    wizards: int = 0

    @property
    def needs(self) -> tuple[str, ...]:
        return (self.home, self.camp)

    @property
    def tokens(self) -> int:
        return self.knights + self.wizards

    @property
    def mark(self) -> str:
        return BANNERS[self.banner]

    @property
    def seats(self) -> tuple[str, ...]:
        return (self.seat,) if self.seat else ()

    @property
    def order_key(self) -> str:
        """Return the key of its order, which its commitment shares.

        Sharing it stops a battle from being undone once a new order has been written.
        """
        return f"seal-{self.banner}"

    def leader(self, scene: Scene) -> Player | None:
        """Return its player, or None if the GM leads it or its player has left the table."""
        return next((each for each in scene.players if each.key == self.seat), None)

    def order_seen_by(self, scene: Scene, player: Player) -> "Order | None":
        order = Order.of(scene, self)
        return order if order and can_see(player, order.audience) else None

    def holdings(self, scene: Scene) -> list[Hex]:
        return [each for each in Hex.by_name(scene).values() if each.holder == self.key]


class Secret(WarRecord, frozen=True, kw_only=True):
    """Something that a side has written, which only `seats` and the GM may read."""

    side: str
    seats: tuple[str, ...]

    @property
    def needs(self) -> tuple[str, ...]:
        return (self.side,)

    @property
    def audience(self) -> Audience:
        return Audience(seats=self.seats)


class Order(Secret, frozen=True, kw_only=True):
    """A side's route for the week. With no route, its army stands fast."""

    kind = "order"
    route: tuple[str, ...]
    seeks_battle: bool

    def __str__(self) -> str:
        if not self.route:
            return "stand fast"
        return f"march by {', '.join(self.route)}" + (", seeking battle" * self.seeks_battle)


class Battle(WarRecord, frozen=True, kw_only=True):
    kind = "battle"
    ground: str  # The key of a hex.
    attacker: str
    defender: str

    @property
    def needs(self) -> tuple[str, ...]:
        return (self.ground, self.attacker, self.defender)

    def sides(self, scene: Scene) -> tuple[Side, Side]:
        return Side.get(scene, self.attacker), Side.get(scene, self.defender)

    def spy(self, scene: Scene) -> Side | None:
        """Return the side that sees the other's number, which is the only one with a wizard."""
        with_wizards = [side for side in self.sides(scene) if side.wizards]
        return with_wizards[0] if len(with_wizards) == 1 else None

    def to_commit(self, scene: Scene) -> list[Side]:
        """Return the sides that must commit next. A spy goes last, to use what it has seen."""
        late = [side for side in self.sides(scene) if not Commitment.of(scene, side)]
        return [side for side in late if side != self.spy(scene)] or late


class Commitment(Secret, frozen=True, kw_only=True):
    """The number of tokens that a side puts into a battle."""

    kind = "commitment"
    battle: str
    tokens: int

    @property
    def needs(self) -> tuple[str, ...]:
        return (self.side, self.battle)


# Each kind needs only those after it, so they can be removed in this order.
KINDS = (Commitment, Battle, Order, Side, Hex, Realm)
