"""The kinds of row that any ruleset may put on a sheet."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING

from characters.rules.derived import Modifier
from characters.rules.sheet import NAME, Row, Sheet, Thing, description
from sessions.engine.calendar import moment
from sessions.engine.inputs import Choice, Flag, Input, Number, Option
from sessions.engine.names import same_name
from sessions.engine.records import Topic
from sessions.engine.refusals import Refusal
from sessions.engine.wording import counted

if TYPE_CHECKING:
    from characters.rules.scene import Scene

NONE = Option("", "None")


def refuse_twin(row: Row, scene: "Scene") -> None:
    """Refuse a row whose sheet already has another of that kind and name."""
    sheet = scene.sheets.get(row.owner or "")
    others = sheet.all(type(row)) if sheet else []
    if any(other.key != row.key and same_name(other.name, row.name) for other in others):
        raise Refusal(f"{row.name} is already on this sheet.", field="name")


class Scored(Row, frozen=True, kw_only=True):
    """A stat or a skill. Rules know it by its `id`, which outlasts a change of name."""

    slug: str = ""

    @property
    def id(self) -> str:
        return self.slug or self.key

    @property
    def is_fixed(self) -> bool:
        return bool(self.slug)

    def check(self, scene: "Scene") -> None:
        refuse_twin(self, scene)


class Stat(Scored, frozen=True, kw_only=True):
    kind = "stat"
    score: int = 0

    @property
    def introduction(self) -> str:
        return f"{super().introduction} {self.score}"

    def inputs(self, scene: "Scene") -> Sequence[Input]:
        return [Number("score", "Score", least=0, most=30)]


class Skill(Scored, frozen=True, kw_only=True):
    """Up to two stats, and a number of its own. A game may count its `uses`, to improve it."""

    kind = "skill"
    signed = ("ranks",)
    first_stat: str = ""
    second_stat: str = ""
    ranks: int = 0
    uses: int = 0

    def inputs(self, scene: "Scene") -> Sequence[Input]:
        stats = [*(Option(stat.id, stat.name) for stat in scene.rules.ruleset.stats), NONE]
        return [
            NAME,
            Choice("first_stat", "First stat", options=stats, required=False),
            Choice("second_stat", "Second stat", options=stats, required=False),
            Number("ranks", "Plus", least=-30, most=30, initial=0),
            description(),
        ]


def skill_choices(scene: "Scene", owner: str | None, *, required: bool) -> list[Choice]:
    """Two pickers, over the owner's skills or, before there is an owner, the ruleset's.

    In a game with no skills there is nothing to ask.
    """
    skills = scene.sheets[owner].all(Skill) if owner else scene.rules.ruleset.skills
    if not skills:
        return []
    options = [Option("", "Choose a skill") if required else NONE]
    options += [Option(skill.id, skill.name) for skill in skills]
    return [
        Choice("first_skill", "First skill", options=options, required=required),
        Choice("second_skill", "Second skill", options=options, required=required),
    ]


class Training(Row, frozen=True, kw_only=True):
    """Something learned, which may add `bonus` to two skills and `hp` to the maximum."""

    signed = ("bonus",)
    topic = Topic.ADVANCES
    first_skill: str = ""
    second_skill: str = ""
    bonus: int = 2
    hp: int = 0

    def inputs(self, scene: "Scene") -> Sequence[Input]:
        return [
            NAME,
            description(),
            *skill_choices(scene, self.owner, required=False),
            Number("bonus", "Bonus to each", least=-10, most=10),
            Number("hp", "HP it adds", least=0, most=20),
        ]

    def check(self, scene: "Scene") -> None:
        if self.first_skill and self.first_skill == self.second_skill:
            raise Refusal("Choose two different skills.", field="second_skill")

    def summary(self, skills: Sequence[Skill]) -> str:
        """What it adds, in words: "+2 Archery and Stealth · +1 HP"."""
        names = [skill.name for skill in skills if skill.id in self.skills]
        raised = f"{self.bonus:+} {' and '.join(names)}" if names else ""
        return " · ".join(filter(None, [raised, f"+{self.hp} HP" if self.hp else ""]))

    @property
    def skills(self) -> tuple[str, str]:
        return self.first_skill, self.second_skill


def bonuses(sheet: Sheet, skill: Skill) -> list[Modifier]:
    return [
        Modifier(row.name, row.bonus, row.key)
        for row in sheet.all(Training)
        if skill.id in row.skills
    ]


class Background(Training, frozen=True, kw_only=True):
    """One that knows violence adds 1 HP."""

    kind = "background"

    def check(self, scene: "Scene") -> None:
        super().check(scene)
        refuse_twin(self, scene)


class Feat(Training, frozen=True, kw_only=True):
    kind = "feat"
    hp: int = 3

    def check(self, scene: "Scene") -> None:
        """A feat that only raises skills stacks. Any other is taken once."""
        super().check(scene)
        if not any(self.skills):
            refuse_twin(self, scene)


class Template(Training, frozen=True, kw_only=True):
    """One step along a `track`, such as the orbseeker's. It may raise a `stat` as well."""

    kind = "template"
    track: str = ""
    stat: str = ""


class Ability(Scored, frozen=True, kw_only=True):
    """Something that a character knows how to do, such as a technique."""

    kind = "ability"
    topic = Topic.ADVANCES

    @property
    def is_fixed(self) -> bool:
        return False


class Pool(Scored, frozen=True, kw_only=True):
    """See `characters.rules.pools`."""

    kind = "pool"
    count: int = 0
    most: int = 9999

    def inputs(self, scene: "Scene") -> Sequence[Input]:
        return [Number("count", self.name or self.slug, least=0, most=self.most)]

    def check(self, scene: "Scene") -> None:
        sheet = scene.sheet_of(self)
        if sum(each.slug == self.slug for each in sheet.all(Pool)) > 1:
            raise Refusal(f"{sheet.name} has started on {self.name or self.slug} again since.")


class Damage(StrEnum):
    NONE = "none"
    AWKWARD = "awkward"
    ORDINARY = "ordinary"
    DANGEROUS = "dangerous"

    @property
    def label(self) -> str:
        return {
            "none": "Not a weapon",
            "awkward": "Awkward: lower of 2d6",
            "ordinary": "Ordinary: d6",
            "dangerous": "Dangerous: higher of 2d6",
        }[self]


DAMAGE_OPTIONS = [Option(damage, damage.label) for damage in Damage]
ARMOUR = Number("armour", "Armour", least=0, most=3)


class Bulk(StrEnum):
    NONE = "none"
    BUNDLED = "bundled"
    ORDINARY = "ordinary"
    BULKY = "bulky"

    @property
    def label(self) -> str:
        return {
            "none": "Weighs nothing",
            "bundled": "Small: any number make one bundle",
            "ordinary": "One thing",
            "bulky": "Bulky: two things",
        }[self]


class Item(Thing, frozen=True, kw_only=True):
    """A ruleset finds the items that it has rules for by their `effect`."""

    kind = "item"
    quantity: int = 1
    damage: Damage = Damage.NONE
    ranged: bool = False
    armour: int = 0
    bulk: Bulk = Bulk.ORDINARY
    effect: str = ""

    def inputs(self, scene: "Scene") -> Sequence[Input]:
        return [
            NAME,
            Number("quantity", "Quantity", least=0, most=9999),
            description(),
            Choice("damage", "Damage", options=DAMAGE_OPTIONS),
            Flag("ranged", "Shot or thrown"),
            *scene.rules.ruleset.item_inputs,
        ]

    @property
    def traits(self) -> str:
        traits = [
            self.damage is not Damage.NONE and self.damage.label,
            self.ranged and "shot or thrown",
            self.armour and f"Armour {self.armour}",
        ]
        return " · ".join(str(trait) for trait in traits if trait)


class Condition(Row, frozen=True, kw_only=True):
    """A rule that made one finds it again by its `effect`, and by the record it came from.

    It lasts until `ends_at`, or for `rounds` more of its bearer's turns, not counting the turn of
    the fight that it `began_on`. `amount` is its strength. The `helpless` can do nothing.
    """

    kind = "condition"
    signed = ("began_on",)
    topic = Topic.INJURIES
    ends_at: int | None = None
    effect: str = ""
    source: str = ""
    rounds: int = 0
    began_on: int = -1
    amount: int = 0
    helpless: bool = False

    @property
    def time_left(self) -> str:
        if self.rounds:
            return f"for {counted(self.rounds, 'round')}"
        return f"until {moment(self.ends_at)}" if self.ends_at else ""

    def loose_end(self, scene: "Scene") -> str | None:
        bearer = scene.sheet_of(self).character
        told = ", ".join(filter(None, [self.name, self.time_left]))
        return None if bearer.retired or bearer.is_foe else f"{bearer.name}: {told}"
