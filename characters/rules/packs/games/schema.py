"""The `[game]` section of a pack. Each part checks its own fields, and `faults` the rest."""

import re
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, field

from characters.rules.effects.fields import BadEffect, CheckedPart, Name, Words, Written
from characters.rules.modifiers import Role
from sessions.engine.formulas import formula, tree
from sessions.engine.rolls import Origin
from sessions.engine.text import for_search

# What a roll can be `of`, besides one stat.
STATS, SKILLS, CASTING, CHARACTER = SUBJECTS = ("stats", "skills", "casting", "character")

Key: TypeAlias = Annotated[str, Meta(pattern=r"^[a-z][a-z0-9_]*$", max_length=20)]
Label: TypeAlias = Annotated[str, Meta(min_length=1, max_length=40)]
Names: TypeAlias = Annotated[tuple[Name, ...], Meta(max_length=20)]
Score: TypeAlias = Annotated[int, Meta(ge=-99, le=999)]
Icon: TypeAlias = Literal[
    "dices", "castle", "wheat", "swords", "shield", "skull", "flame", "moon", "crown", "ship",
    "rocket", "ghost", "trees", "mountain", "scroll", "compass",
]  # fmt: skip


def about(text: str) -> Meta:
    return Meta(description=text)


def _require_dice(part: CheckedPart, name: str) -> None:
    if (written := getattr(part, name)) != "" and not formula(written).has_dice:
        raise BadEffect(f"“{name}” throws dice, as in 3d6.", field=name)


class GameStat(CheckedPart, frozen=True, kw_only=True):
    """A score that every character has."""

    dice_formulas = ("roll",)

    name: Label
    id: Annotated[str, Meta(pattern=r"^([a-z][a-z0-9-]*)?$", max_length=20)] = ""
    full_name: Annotated[Name, about("What a roll's working calls it: Strength for STR.")] = ""
    text: Words = ""
    roll: Annotated[Written, about("How it is rolled, if not as the others are.")] = ""
    apart: Annotated[bool, about("It has its own step of creation and its own panel.")] = False
    hint: Annotated[Words, about("The words under the title of its step.")] = ""
    option: Annotated[Name, about("An option that must be on for characters to have it.")] = ""
    origin: Origin | None = None

    @property
    def slug(self) -> str:
        return self.id or "-".join(re.findall("[a-z0-9]+", for_search(self.name)))[:20]

    def check(self) -> None:
        self.require("hint", "apart")
        self.require("option", "apart")
        if not self.name.strip():
            raise BadEffect("A stat needs a name.", field="name")
        if not self.slug[:1].isalpha():
            raise BadEffect("Give it an “id” in plain letters, for formulas to use.", field="name")


class GameOption(CheckedPart, frozen=True, kw_only=True):
    """A switch among the campaign's house rules."""

    name: Annotated[str, Meta(min_length=1, max_length=100)]
    on: Annotated[bool, about("Whether a new campaign has it on.")] = True


class Band(CheckedPart, frozen=True, kw_only=True):
    """An outcome of a roll besides plain passing and failing. The first that fits is the result."""

    plain_formulas = ("when",)

    name: Label
    when: Annotated[Written, about("A formula of total, natural, target and passed.")] = ""
    passes: bool = True
    say: Annotated[Words, about("Words for the log.")] = ""


class GameRoll(CheckedPart, frozen=True, kw_only=True):
    """A roll on the sheet. Bonuses add to its one number, which is `under`, `plus` or `pool`."""

    plain_formulas = ("under", "plus", "pool", "when")
    dice_formulas = ("dice",)

    name: Annotated[Name, about("Left out, it is the roll's key.")] = ""
    of: Annotated[Name, about("stats, skills, casting, character, or one stat's id.")] = STATS
    dice: Annotated[str, Meta(min_length=1)] = "d20"
    under: Annotated[Written, about("The dice must come to this or less.")] = ""
    plus: Annotated[Written, about("This is added to the dice.")] = ""
    pool: Annotated[Written, about("This many of the dice are thrown.")] = ""
    most: Annotated[Score | None, about("The number counts as this at most.")] = None
    dc: Annotated[Annotated[int, Meta(ge=1, le=200)] | None, about("The usual DC.")] = None
    dcs: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=200)], ...],
        Meta(max_length=8, description="Other DCs that get a button."),
    ] = ()
    ties: Annotated[bool | Name, about("Whether a tie passes, or an option that says so.")] = True
    outcomes: Annotated[tuple[Band, ...], Meta(max_length=8)] = ()
    save: Annotated[bool | None, about("Whether it is a save. One called save is.")] = None
    title: Annotated[Name, about("What the log says: “saves with {name}”.")] = ""
    when: Annotated[Written, about("A formula that must be true of the roller.")] = ""
    why_not: Annotated[Words, about("What to tell someone who cannot roll it.")] = ""
    passed: Annotated[Words, about("Words for the log when it passes.")] = ""
    failed: Annotated[Words, about("Words for the log when it fails.")] = ""

    @property
    def way(self) -> str:
        return next(each for each in ("under", "plus", "pool") if getattr(self, each) != "")

    @property
    def number(self) -> Written:
        written: Written = getattr(self, self.way)
        return written

    @property
    def has_target(self) -> bool:
        return self.way == "under" or self.dc is not None

    def check(self) -> None:
        if sum(each != "" for each in (self.under, self.plus, self.pool)) != 1:
            raise BadEffect('Give one of “under”, “plus” and “pool”, as in under = "score".')
        _require_dice(self, "dice")
        self.require("dcs", "dc")
        if self.way == "under" and self.dc is not None:
            raise BadEffect("A roll under a number has no DC.", field="dc")
        if self.way == "pool" and not _is_one_die(formula(self.dice).node):
            raise BadEffect("Give one die of the pool, such as d6cs>=5 or d6kh1.", field="dice")
        if any(each.when == "" for each in self.outcomes[:-1]):
            raise BadEffect("Only the last outcome can do without “when”.", field="outcomes")
        if not self.has_target and not (self.outcomes and self.outcomes[-1].when == ""):
            reason = "Give a “dc” to reach, or “outcomes” of which the last has no “when”."
            raise BadEffect(reason, field=self.way)
        if len({each.name.casefold() for each in self.outcomes}) < len(self.outcomes):
            raise BadEffect("Two outcomes have the same name.", field="outcomes")


def _is_one_die(node: tree.Node) -> bool:
    if not isinstance(node, tree.Throw) or node.count is not None:
        return False
    return node.term.count == 1 and not (node.term.explode or node.term.reroll)


class Creation(CheckedPart, frozen=True, kw_only=True):
    """How a character is made."""

    dice_formulas = ("roll", "money")

    roll: Annotated[Written, about("How each stat is rolled.")] = "3d6"
    deal: Annotated[
        tuple[Score, ...], Meta(max_length=12, description="Scores to share out instead.")
    ] = ()
    least: Annotated[Score | None, about("The lowest score that can be typed in.")] = None
    most: Annotated[Score | None, about("The highest score that can be typed in.")] = None
    stats_hint: Words = ""
    backgrounds: Annotated[int, Meta(ge=0, le=2, description="How many, if any are listed.")] = 1
    backgrounds_hint: Words = ""
    weapon: Annotated[bool, about("Whether the player picks a weapon.")] = True
    things: Annotated[int, Meta(ge=0, le=4, description="How many other things they pick.")] = 2
    usual: Annotated[Names, about("The things that the form starts on.")] = ()
    armour: Annotated[bool, about("Whether those things can be armour.")] = True
    without: Annotated[Names, about("Other gear that cannot be picked.")] = ()
    money: Written = "3d6 * 10"
    coin: Label = "coin"
    gear_hint: Words = ""

    def check(self) -> None:
        if self.least is not None and self.most is not None and self.least > self.most:
            raise BadEffect("“least” is more than “most”.", field="least")
        if self.roll == "":
            raise BadEffect("Give dice or a number, as in 3d6.", field="roll")


class SkillRules(CheckedPart, frozen=True, kw_only=True):
    """How a skill is worked out from its stats, its ranks and any training."""

    adds: Annotated[Literal["score", "bonus"], about("What it takes from each stat.")] = "score"
    most: Annotated[Score | None, about("No skill is higher.")] = None
    points: Annotated[int, Meta(ge=0, le=999, description="Ranks to share out at creation.")] = 0


class ClassRules(CheckedPart, frozen=True, kw_only=True):
    """What one of the four printed classes, or any that counts as it, has in this game."""

    hit_die: Annotated[int, Meta(ge=0, le=20)] = 0
    adds_level: Annotated[bool, about("Whether class_bonus is their level.")] = False
    casts_with: Annotated[Name, about("The stat of a roll that is of casting.")] = ""
    gear: Names = ()


class Classes(CheckedPart, frozen=True, kw_only=True):
    """With this, every character has a class."""

    texts = ("note",)

    hit_die: Annotated[int, Meta(ge=2, le=20, description="For a class that states none.")] = 6
    note: Annotated[Words, about("The line under the class, with {formulas} filled in.")] = ""
    fighter: ClassRules = field(default_factory=ClassRules)
    thief: ClassRules = field(default_factory=ClassRules)
    wizard: ClassRules = field(default_factory=ClassRules)
    cleric: ClassRules = field(default_factory=ClassRules)


class AttackRules(CheckedPart, frozen=True, kw_only=True):
    """How an attack is made."""

    plain_formulas = ("melee", "ranged", "foes", "damage")

    roll: Annotated[Name, about("The roll whose dice it uses. Left out, it always hits.")] = ""
    melee: Annotated[Written, about("The roll's number, hand to hand.")] = ""
    ranged: Annotated[Written, about("The roll's number for a missile, if that differs.")] = ""
    foes: Annotated[Written, about("The roll's number for a foe, if that differs.")] = ""
    damage: Annotated[Written, about("What a character adds to a weapon's damage.")] = ""

    def check(self) -> None:
        for name in ("melee", "ranged", "foes"):
            self.require(name, "roll")
        if self.roll and self.melee == "":
            raise BadEffect("Give “melee”, the number that an attack rolls with.", field="roll")


class Defence(CheckedPart, frozen=True, kw_only=True):
    """What keeps a character from harm, and what happens when their HP are gone."""

    dice_formulas = ("recovers",)

    against: Annotated[Name, about("The name of the number that makes a hit harder.")] = ""
    descending: Annotated[Score | None, about("Lower is better: it is taken from this.")] = None
    soak: Annotated[Name, about("The name of the number that comes off damage.")] = ""
    most_armour: Annotated[int, Meta(ge=0, le=20, description="The most that is worn.")] = 3
    overflow: Annotated[Name, about("The stat that takes damage past the last HP.")] = ""
    save: Annotated[Name, about("The roll of that stat which keeps them up.")] = ""
    recovers: Annotated[Written, about("How much of that stat a night's rest gives back.")] = 1

    def check(self) -> None:
        self.require("save", "overflow")
        if self.descending is not None and not self.against:
            raise BadEffect("“descending” needs “against” beside it.", field="descending")


class FoeNumber(CheckedPart, frozen=True, kw_only=True):
    """A number that each foe has. It stands in for a character's number of the same name."""

    usual: Score
    name: Name = ""
    least: Score | None = None
    most: Score | None = None

    @property
    def limits(self) -> tuple[int, int]:
        least = min(0, self.usual) if self.least is None else self.least
        return least, max(99, self.usual) if self.most is None else self.most

    def check(self) -> None:
        if not self.limits[0] <= self.usual <= self.limits[1]:
            raise BadEffect("“usual” must be from “least” to “most”.", field="usual")


class LevelRules(CheckedPart, frozen=True, kw_only=True):
    """What a level brings. It also brings a feat, if the game lists any."""

    dice_formulas = ("hp", "improve")

    hp: Annotated[Written, about("The HP that it adds, from 1 to 20.")] = ""
    improve: Annotated[Written, about("Each stat rises by 1 if this is true: d20 > score.")] = ""
    button: Annotated[Label, about("The button that takes the level.")] = "Take the level"
    brings: Annotated[Name, about("What the sheet says that it brings: “a hit die”.")] = ""


class Game(CheckedPart, frozen=True, kw_only=True):
    """A whole game."""

    plain_formulas = ("bonus", "slots")
    dice_formulas = ("hp",)

    pitch: Annotated[Words, about("What the game is good for.")] = ""
    icon: Icon = "dices"
    suggests: Annotated[Names, about("The add-ons that a new campaign starts with.")] = ()
    includes: Annotated[Names, about("The add-ons that are always on.")] = ()
    settings: Annotated[
        dict[Name, bool | int | Name],
        Meta(max_length=20, description="How a new campaign sets add-ons' house rules."),
    ] = {}
    options: Annotated[dict[Key, GameOption], Meta(max_length=10)] = {}

    stats: Annotated[tuple[GameStat, ...], Meta(min_length=1, max_length=12)]
    stats_title: Label = "Stats"
    bonus: Annotated[Written, about("A stat's bonus, from its score.")] = ""
    hp: Annotated[Written, about("Maximum HP. Its dice are rolled at creation.")] = "d6"
    slots: Annotated[Written, about("How much a character can carry.")] = ""
    numbers: Annotated[
        dict[Key, Written], Meta(max_length=40, description="Formulas that others can name.")
    ] = {}
    shows: Annotated[Names, about("The numbers that the sheet lists.")] = ()
    roles: Annotated[dict[Role, Written], about("Each role's score, from 3 to 18.")] = {}

    rolls: Annotated[dict[Key, GameRoll], Meta(max_length=12)] = {}
    tests: Annotated[Name, about("The roll that add-ons test a role with.")] = ""
    creation: Creation = field(default_factory=Creation)
    skills: SkillRules = field(default_factory=SkillRules)
    classes: Classes | None = None
    attack: AttackRules = field(default_factory=AttackRules)
    defence: Defence = field(default_factory=Defence)
    foes: Annotated[dict[Key, Score | FoeNumber], Meta(max_length=10)] = {}
    levels: LevelRules = field(default_factory=LevelRules)

    def check(self) -> None:
        if self.hp == "":
            raise BadEffect("Give a number, dice or a formula.", field="hp")
