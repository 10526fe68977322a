"""The map, the sides that fight over it, and what they write in secret.

Each key says what its record is, so that an undo can never bring back a second of the same.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import TypeVar

from characters.rules.scene import Play, Scene
from gmtools.rules.domain.grid import place_of
from sessions.engine.audience import Audience, Player
from sessions.engine.records import Change, LoggedChange, Op, Record, Topic

R = TypeVar("R", bound=Record)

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


class Realm(Record, frozen=True, kw_only=True):
    """`week` is 0 before the war, and one past the last after it.

    Its start, each march and each battle begin a new `stage`, so they are undone only last first.
    """

    kind = "realm"
    key: str = REALM
    week: int = 0
    stage: int = 0

    @property
    def is_at_war(self) -> bool:
        return 1 <= self.week <= WEEKS

    @property
    def is_over(self) -> bool:
        return self.week > WEEKS

    @classmethod
    def recap_of(cls, changes: Sequence[LoggedChange]) -> Iterable[tuple[Topic, str]]:
        """The change that ends the last week names the winner."""
        ends = (each for each in changes if each.fields.get("week", (0, 0))[1] > WEEKS)
        return [(Topic.ADVANCES, each.wording) for each in ends]

    def loose_end(self, scene: Scene) -> str | None:
        return f"The war is in week {self.week} of {WEEKS}" if self.is_at_war else None


class Hex(Record, frozen=True, kw_only=True):
    """Its key is its name. Its knights and wizards are in nobody's army."""

    kind = "hex"
    terrain: Terrain = Terrain.PLAIN
    road: bool = False
    castle: bool = False
    bandits: int = 0
    knights: int = 0
    wizards: int = 0
    holder: str | None = None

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
        """How many there are of each kind that is here."""
        counts = {"bandit": self.bandits, "knight": self.knights, "wizard": self.wizards}
        return {kind: count for kind, count in counts.items() if count}


class Side(Record, frozen=True, kw_only=True):
    """Its one army stands in `camp`, and falls back towards `home`. With no seat it is the GM's."""

    kind = "side"
    name: str
    seat: str | None
    banner: int
    home: str
    camp: str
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
    def seal(self) -> str:
        """The key of its move or its number. Sharing one stops a battle's undo over a new move."""
        return f"seal-{self.banner}"

    def leader(self, scene: Scene) -> Player | None:
        """Nobody, if it is the GM's or its player has left the table."""
        return next((each for each in scene.players if each.key == self.seat), None)


class Secret(Record, frozen=True, kw_only=True):
    """What a side has written, which only `seats` and the GM may read."""

    side: str
    seats: tuple[str, ...]

    @property
    def needs(self) -> tuple[str, ...]:
        return (self.side,)

    @property
    def audience(self) -> Audience:
        return Audience(seats=self.seats)


class Order(Secret, frozen=True, kw_only=True):
    kind = "order"
    route: tuple[str, ...]
    seeks_battle: bool

    def __str__(self) -> str:
        if not self.route:
            return "stand fast"
        return f"march by {', '.join(self.route)}" + (", seeking battle" * self.seeks_battle)


class Battle(Record, frozen=True, kw_only=True):
    kind = "battle"
    ground: str
    attacker: str
    defender: str

    @property
    def needs(self) -> tuple[str, ...]:
        return (self.ground, self.attacker, self.defender)


class Commitment(Secret, frozen=True, kw_only=True):
    kind = "commitment"
    battle: str
    tokens: int

    @property
    def needs(self) -> tuple[str, ...]:
        return (self.side, self.battle)


# Each needs only those after it.
KINDS = (Commitment, Battle, Order, Side, Hex, Realm)


def put(play: Play, record: R) -> R:
    """Create it under the key that it has, in place of any that had that key."""
    if old := play.scene.find(record.key):
        play.remove(old, "")
    play.apply(Change(Op.CREATE, record, "", record.audience))
    return record


def all_of(scene: Scene, kind: type[R]) -> list[R]:
    return sorted((each for each in scene.loose if isinstance(each, kind)), key=lambda it: it.key)


def get(scene: Scene, kind: type[R], key: str) -> R:
    found = scene.find(key)
    assert isinstance(found, kind), f"There is no {kind.kind} {key}."
    return found


def realm_of(scene: Scene) -> Realm | None:
    return next(iter(all_of(scene, Realm)), None)


def hexes_of(scene: Scene) -> dict[str, Hex]:
    return {each.key: each for each in sorted(all_of(scene, Hex), key=lambda it: place_of(it.key))}


def holdings(scene: Scene, side: Side) -> list[Hex]:
    return [each for each in hexes_of(scene).values() if each.holder == side.key]


def one_for(scene: Scene, kind: type[R], subject: Side | Hex) -> R | None:
    """A side's order, commitment or battle, or the battle in a hex."""
    return next((each for each in all_of(scene, kind) if subject.key in each.needs), None)
