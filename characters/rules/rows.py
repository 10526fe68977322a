"""The kinds of row that any ruleset may put on a sheet."""

from collections.abc import Iterable, Mapping, Sequence
from string import ascii_uppercase
from typing import Any

from msgspec import field

from characters.rules.modifiers import Modifier
from characters.rules.sheet import NAME, AnyScene, Row, Sheet, description
from sessions.engine.audience import EVERYONE, GM_ONLY, Audience
from sessions.engine.calendar import moment
from sessions.engine.inputs import Choice, Input, Number, Option
from sessions.engine.records import LoggedChange, Op, Topic
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Origin
from sessions.engine.text.typed import same_name
from sessions.engine.text.wording import counted

NONE = Option("", "None")

# The effect of being down or, for a foe, out.
DOWN = "down"
# Its source when nothing felled them, and it is there only because they have no HP.
UNFELLED = "unfelled"
# How the slug of a homebrew row begins.
BREWED = "brew-"


def refuse_twin(row: Row, scene: AnyScene) -> None:
    """Refuse a row whose sheet already has another of that kind, group and name."""
    sheet = scene.sheets.get(row.owner or "")
    others = sheet.all(type(row)) if sheet else []
    if isinstance(row, Trait):
        others = [other for other in others if other.mark == row.group]
    if any(other.key != row.key and same_name(other.name, row.name) for other in others):
        raise Refusal(f"{row.name} is already on this sheet.", field="name")


class Scored(Row, frozen=True, kw_only=True):
    """A stat or a skill. Rules know it by its `id`, which outlasts a change of name."""

    slug: str = ""

    @property
    def id(self) -> str:
        return self.slug or self.key

    @property
    def mark(self) -> str:
        return self.slug

    @property
    def is_fixed(self) -> bool:
        return bool(self.slug) and not self.slug.startswith(BREWED)

    def check(self, scene: AnyScene) -> None:
        refuse_twin(self, scene)


class Stat(Scored, frozen=True, kw_only=True):
    kind = "stat"
    score: int = 0

    @property
    def introduction(self) -> str:
        return f"{super().introduction} {self.score}"

    def inputs(self, scene: AnyScene) -> Sequence[Input]:
        usual = [Number("score", "Score", least=0, most=30)]
        return [*scene.rules.ruleset.row_inputs.get(Stat, usual)]


def stat(sheet: Sheet, stat_id: str) -> Modifier:
    (found,) = sheet.marked(Stat, stat_id)
    return Modifier(found.name, found.score, found.key)


class Skill(Scored, frozen=True, kw_only=True):
    """Up to two stats, and a number of its own. A game may count its `uses`, to improve it."""

    kind = "skill"
    signed = ("ranks",)
    first_stat: str = ""
    second_stat: str = ""
    ranks: int = 0
    uses: int = 0

    def inputs(self, scene: AnyScene) -> Sequence[Input]:
        ruleset = scene.rules.ruleset
        stats = [*(Option(stat.id, stat.name) for stat in ruleset.stats), NONE]
        usual = [
            Choice("first_stat", "First stat", options=stats, required=False),
            Choice("second_stat", "Second stat", options=stats, required=False),
            Number("ranks", "Plus", least=-30, most=30, initial=0),
        ]
        return [NAME, *ruleset.row_inputs.get(Skill, usual), description()]


def skill_choices(scene: AnyScene, owner: str | None, *, required: bool) -> list[Choice]:
    """Two pickers, over the owner's skills or, before there is an owner, the ruleset's.

    In a game with no skills there is nothing to ask.
    """
    skills = scene.sheets[owner].all(Skill) if owner else scene.rules.ruleset.skills.rows_in(scene)
    if not skills:
        return []
    options = [Option("", "Choose a skill") if required else NONE]
    options += [Option(skill.id, skill.name) for skill in skills]
    return [
        Choice("first_skill", "First skill", options=options, required=required),
        Choice("second_skill", "Second skill", options=options, required=required),
    ]


def need_skills(scene: AnyScene, skill_ids: Iterable[str]) -> None:
    """Refuse a draft that chose a skill which the GM has since taken off the list."""
    if set(skill_ids) - {"", *(skill.id for skill in scene.rules.ruleset.skills.rows_in(scene))}:
        raise Refusal("A skill that you chose to raise is no longer on offer. Choose again.")


class Training(Row, frozen=True, kw_only=True):
    """Something learned, which may add `bonus` to two skills and `hp` to the maximum."""

    signed = ("bonus",)
    topic = Topic.ADVANCES
    first_skill: str = ""
    second_skill: str = ""
    bonus: int = 2
    hp: int = 0

    def inputs(self, scene: AnyScene) -> Sequence[Input]:
        return [
            NAME,
            description(),
            *skill_choices(scene, self.owner, required=False),
            Number("bonus", "Bonus to each", least=-10, most=10),
            Number("hp", "HP it adds", least=0, most=20),
        ]

    def check(self, scene: AnyScene) -> None:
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

    def check(self, scene: AnyScene) -> None:
        super().check(scene)
        refuse_twin(self, scene)


class Feat(Training, frozen=True, kw_only=True):
    kind = "feat"
    hp: int = 3

    def check(self, scene: AnyScene) -> None:
        """A feat that only raises skills stacks. Any other is taken once."""
        super().check(scene)
        if not any(self.skills):
            refuse_twin(self, scene)


class Template(Training, frozen=True, kw_only=True):
    """One step along a `track`, such as the orbseeker's. It may raise a `stat` as well."""

    kind = "template"
    track: str = ""
    stat: str = ""

    @property
    def mark(self) -> str:
        return self.track


def lettered(title: str, held: int, abilities: Sequence[str]) -> Template:
    """The template that follows `held` others. The last of the abilities repeats."""
    return Template(
        name=f"{title} {ascii_uppercase[held : held + 1] or held + 1}",
        text=abilities[min(held, len(abilities) - 1)],
        origin=Origin.POST,
    )


class Ability(Scored, frozen=True, kw_only=True):
    """Something that a character knows how to do, such as a technique."""

    kind = "ability"
    topic = Topic.ADVANCES

    @property
    def is_fixed(self) -> bool:
        return False


class Trait(Scored, frozen=True, kw_only=True):
    """One of a `group` that a rule keeps on a sheet, such as talents, regrets or words of power.

    The rule says what `count` counts, and what falls due at `due_at`.
    """

    kind = "trait"
    topic = Topic.ADVANCES

    group: str = ""
    count: int = 0
    due_at: int | None = None

    @property
    def mark(self) -> str:
        return self.group

    @property
    def is_fixed(self) -> bool:
        return False


class Pool(Scored, frozen=True, kw_only=True):
    """See `characters.rules.pools`."""

    kind = "pool"
    count: int = 0
    most: int = 9999

    def inputs(self, scene: AnyScene) -> Sequence[Input]:
        return [Number("count", self.name or self.slug, least=0, most=self.most)]

    def check(self, scene: AnyScene) -> None:
        sheet = scene.sheet_of(self)
        if sum(each.slug == self.slug for each in sheet.all(Pool)) > 1:
            raise Refusal(f"{sheet.name} has started on {self.name or self.slug} again since.")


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

    @classmethod
    def recap_of(cls, changes: Sequence[LoggedChange]) -> Iterable[tuple[str, str]]:
        falls = [(Topic.INJURIES, f"{name} went down") for name in _fallen(changes).values()]
        return [*falls, *super().recap_of([each for each in changes if not _is_a_fall(each)])]

    @classmethod
    def recap_of_foes(cls, changes: Sequence[LoggedChange]) -> Iterable[tuple[Topic, str]]:
        beaten = _fallen(changes).values()
        return [(Topic.FOES, ", ".join(beaten))] if beaten else []

    def depends_on(self, change: LoggedChange) -> bool:
        """A rule may fell someone who has HP left, by how little that is."""
        return change.key == self.owner and self.effect == DOWN and self.source != UNFELLED

    @property
    def mark(self) -> str:
        return self.effect

    @property
    def time_left(self) -> str:
        if self.rounds:
            return f"for {counted(self.rounds, 'round')}"
        return f"until {moment(self.ends_at)}" if self.ends_at else ""

    def loose_end(self, scene: AnyScene) -> str | None:
        bearer = scene.sheet_of(self).character
        told = ", ".join(filter(None, [self.name, self.time_left]))
        return None if bearer.retired or bearer.is_foe else f"{bearer.name}: {told}"


def _is_a_fall(change: LoggedChange) -> bool:
    made = change.record if change.op is Op.CREATE else {}
    return made.get("effect") == DOWN and made.get("source") != UNFELLED


def _fallen(changes: Sequence[LoggedChange]) -> dict[str, str]:
    """Their names by their keys, so that each is there once however often they fell."""
    return {it.owner.key: it.owner.name for it in changes if it.owner and _is_a_fall(it)}


class Bookkeeping(Row, frozen=True, kw_only=True):
    """A row that only the rules touch."""

    @property
    def is_fixed(self) -> bool:
        return True

    def inputs(self, scene: AnyScene) -> tuple[()]:
        return ()


class Place(Bookkeeping, frozen=True, kw_only=True):
    """Its owner is in the fight."""

    kind = "place"
    signed = ("initiative",)
    initiative: int = 0

    def check(self, scene: AnyScene) -> None:
        if len((sheet := scene.sheet_of(self)).all(Place)) > 1:
            raise Refusal(f"{sheet.name} has joined the fight again since.")


class Profile(Bookkeeping, frozen=True, kw_only=True):
    """A foe's numbers or, with no owner, a page of the bestiary.

    `damage` is dice notation, and `numbers` holds whatever else the ruleset asks of a foe.
    """

    kind = "profile"
    hp: int = 6
    damage: str = "1d6"
    numbers: dict[str, Any] = field(default_factory=dict)

    @property
    def audience(self) -> Audience:
        return EVERYONE if self.owner else GM_ONLY


def foe_numbers(sheet: Sheet) -> Mapping[str, Any]:
    """Return what the sheet's profile states, which is nothing if it has no profile."""
    return profiles[0].numbers if (profiles := sheet.all(Profile)) else {}


def foe_number(sheet: Sheet, name: str, label: str | None = None) -> tuple[Modifier, ...]:
    """Return a number from the sheet's profile as the parts of a sum: that one, or none."""
    amount = foe_numbers(sheet).get(name)
    return () if amount is None else (Modifier(name if label is None else label, amount),)
