"""An attack passes through fixed stages, at each of which a module may alter it or ask."""

from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from characters.rules.items import Damage, Item
from characters.rules.modifiers import Modifier, Role, Target
from characters.rules.sheet import AnyPlay, AnyScene, Sheet
from sessions.engine.audience import EVERYONE, GM_ONLY, Audience
from sessions.engine.dice import Die
from sessions.engine.inputs import Flag, Number

MODIFIER = Number("modifier", "Modifier", least=-20, most=20, initial=0, required=False)
BACKSTAB = Flag("backstab", "Backstab", hint="Adds a d6 to the damage.")


class Stage(IntEnum):
    """A step of an attack. A miss ends at `MISS`, and a hit skips it.

    Waiting questions store these numbers.
    """

    # A rule may roll to hit again, or turn the result. The odds of hitting count this.
    REROLL = 0
    # The roll stands, whether it hit or missed.
    HIT = 1
    MISS = 2
    DAMAGE = 3
    REDUCE = 4
    # Something other than HP may take the damage.
    ABSORB = 5
    APPLY = 6
    AFTERMATH = 7


class Weapon(Struct, frozen=True):
    """It deals `dice` if it has them, or else by its kind of `damage`, which may be none.

    `key` and `effect` are those of the row being wielded, if there is one.
    """

    name: str
    damage: Damage = Damage.NONE
    ranged: bool = False
    key: str = ""
    dice: str = ""
    effect: str = ""

    @classmethod
    def of(cls, item: Item) -> "Weapon":
        return cls(item.name, item.damage, item.ranged, item.key, item.dice, item.effect)

    @property
    def deals_damage(self) -> bool:
        return bool(self.dice) or self.damage is not Damage.NONE


FISTS = Weapon("Fists", Damage.AWKWARD)


class Attack(Struct, frozen=True):
    """One attack on one target, as it stands so far. A waiting question stores it as JSON."""

    attacker: str
    weapon: Weapon
    # Empty for a foe with no sheet, whose `armour` the attacker gives.
    target: str = ""
    armour: int = 0
    # Set for an attack of mind or will, which uses no weapon skill.
    role: Role | None = None
    modifier: int = 0
    backstab: bool = False
    # The rest of what the attack's form asked, and `called`: the name of a foe with no sheet.
    asked: dict[str, Any] = field(default_factory=dict)

    hit: bool = False
    damage: int = 0
    # Whether a rule has settled the damage, so that the weapon throws none.
    is_rolled: bool = False
    # The total of the weapon's own dice, and the first of them.
    natural: int = 0
    first_die: Die | None = None
    unreducible: bool = False
    is_secret: bool = False
    # The target's HP just before the damage landed.
    was_at: int = 0

    # What modules remember between stages, each under its own id.
    notes: dict[str, Any] = field(default_factory=dict)
    # The last step that ran: its stage, and its module's id.
    reached: tuple[Stage, str] | None = None

    def noting(self, module: str, note: Any) -> "Attack":
        return replace(self, notes=self.notes | {module: note})

    @property
    def audience(self) -> Audience:
        """Who may hear of its damage, and of any amount that would give that away."""
        return GM_ONLY if self.is_secret else EVERYONE

    def victim(self, scene: AnyScene) -> Sheet | None:
        sheets: Mapping[str, Sheet] = scene.sheets
        return sheets.get(self.target)

    def bonuses(self, scene: AnyScene, skills: Sequence[str] = ()) -> list[Modifier]:
        """Collect the attacker's modifiers to a roll to hit that uses these skills."""
        sheet = scene.sheets[self.attacker]
        return [
            *(scene.modifiers(sheet, Target.ROLE, self.role) if self.role else ()),
            *(each for skill in skills for each in scene.modifiers(sheet, Target.SKILL, skill)),
            *scene.modifiers(sheet, Target.ATTACK, self),
        ]

    def against(self, scene: AnyScene, *targets: Target) -> list[Modifier]:
        """Collect the victim's modifiers on these targets, if there is a victim."""
        victim = self.victim(scene)
        return [it for target in targets if victim for it in scene.modifiers(victim, target)]

    def can_go_on(self, scene: AnyScene) -> bool:
        """Damage that is on its way lands even if the attacker has gone."""
        is_on_its_way = bool(self.reached and self.reached[0] >= Stage.ABSORB)
        return (is_on_its_way or self.attacker in scene.sheets) and not self.is_in_vain(scene)

    def is_in_vain(self, scene: AnyScene) -> bool:
        """Whether its target went away while it waited for an answer."""
        return bool(self.target) and self.target not in scene.sheets


# It returns None if it has paused the attack with a question. See `pauses`.
StageRule = Callable[[AnyPlay, Attack], Attack | None]
