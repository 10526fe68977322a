"""Rulesets and add-ons: what each brings to a campaign."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, ClassVar, TypeAlias

from characters.rules.attacks import MODIFIER, Stage, StageRule
from characters.rules.catalogue import Brewable, Catalogue
from characters.rules.chapters import Listing, Rule, Section, Use
from characters.rules.items import Damage, Item
from characters.rules.modifiers import Derived, Modifier, Role, Target
from characters.rules.rows import Skill, Stat, Template
from characters.rules.sheet import AnyPlay, AnyScene, Row, Sheet
from characters.rules.steps import Step
from sessions.engine.inputs import Choice, Input, Number
from sessions.engine.moves import Move
from sessions.engine.panels import Offer, Panel, Screen, ScreenPanel
from sessions.engine.records import Record
from sessions.engine.rolls import Roll, Verdict

SheetPanel = Callable[[AnyScene, Sheet], Panel]
ModifierRule: TypeAlias = Callable[[AnyScene, Sheet, Any], Iterable[Modifier]]


Overview = Callable[[AnyScene], Panel]
Offers = Callable[[AnyScene, Sheet], Iterable[Offer]]
Listeners = Mapping[type, Callable[[AnyPlay, Any], bool | None]]
Aim = Callable[[AnyScene, Sheet, Sequence[Input]], Sequence[Input]]

_NO_SKILLS = Catalogue(Skill(), ())


class Activity(Enum):
    """Something that a module can stop a character from doing."""

    ACTION = auto()
    REACTION = auto()
    MELEE = auto()
    BEING_HERE = auto()
    JOINING_THE_FIGHT = auto()
    # Too heavy a load stops this.
    HURRYING = auto()


# Returns the reason why the character cannot do it, or None.
Hindrance = Callable[[AnyScene, Sheet, Activity], str | None]


@dataclass(frozen=True, kw_only=True)
class Module:
    """A set of rules: its chapter in the reference, and the hooks through which it is played."""

    use: ClassVar[Use] = Use.ALWAYS

    id: str
    name: str
    summary: str
    credit: str
    rules: Sequence[Rule]
    # Each roll is explained by the rule that has its id. `content` is keyed by rule id too.
    rolls: Sequence[Roll[...]] = ()
    content: Mapping[str, Listing[Any]] = field(default_factory=dict)
    moves: Sequence[Move] = ()
    # House rules that the GM may change. Their names are unique among modules.
    options: Sequence[Input] = ()
    # Its kinds of record, and the marks of its pools, traits, conditions and templates. They are
    # stowed while no module in play keeps them.
    keeps: Collection[type[Record] | str] = ()
    # The lists that the GM may change, besides a ruleset's gear.
    brewables: Sequence[Brewable[Any]] = ()
    # Of making a character. One replaces any earlier step that has its id.
    steps: Sequence[Step] = ()
    # For each sheet, and for the GM's screen of what is in play.
    panels: Sequence[SheetPanel] = ()
    overviews: Sequence[Overview] = ()
    screens: Sequence[Screen] = ()
    # For the front page, of the GM and of players. Each is bare unless it is needed now.
    alerts: Sequence[ScreenPanel] = ()
    # Labelled bonuses and penalties, by the number that they change.
    modifiers: Mapping[Target, ModifierRule] = field(default_factory=dict)
    # Rules that alter an attack, by the stage at which they run.
    stages: Mapping[Stage, StageRule] = field(default_factory=dict)
    # Rules that run when something happens, by the type of event.
    listeners: Listeners = field(default_factory=dict)
    # Rules that say why a character cannot do something, by what that is.
    hindrances: Mapping[Activity, Hindrance] = field(default_factory=dict)
    # Takes what an attack's form asks so far, besides the target, and returns what it should ask.
    aim: Aim = lambda scene, sheet, asked: asked
    # What a character can aim at one of the others in a fight: each move takes `targets`.
    arms: Offers = lambda scene, sheet: ()
    # What else they can do in a fight.
    manoeuvres: Offers = lambda scene, sheet: ()
    # Replaces the initiative roll. If several modules set it, the last one wins.
    initiative: Callable[[AnyScene, Sheet], tuple[int, ...]] | None = None
    # Between equal initiatives, the higher goes first.
    tiebreak: Callable[[AnyScene, Sheet], int] = lambda scene, sheet: 0
    # HP is shown only in a campaign where some module spends it.
    spends_hp: bool = False

    def __post_init__(self) -> None:
        written = Counter(rule.id for rule in self.rules)
        for rule_id in [*written, *(roll.id for roll in self.rolls), *self.content]:
            if (count := written[rule_id]) != 1:
                raise ValueError(f"{self.name} needs one rule for {rule_id}, and has {count}.")

    def rule_for(self, roll: Roll[...]) -> Rule:
        return next(rule for rule in self.rules if rule.id == roll.id)

    @property
    def sections(self) -> list[Section]:
        rolled = {roll.id for roll in self.rolls}
        return [Section(rule, rule.id in rolled, self.content.get(rule.id)) for rule in self.rules]


@dataclass(frozen=True, kw_only=True)
class Ruleset(Module):
    """A game. Its `panels` lead the sheet, and its `back_panels` follow those of the add-ons.

    The add-ons that it `includes` are always on; those that it `suggests` start on. A new campaign
    starts with its `house_rules`, by name.
    """

    use = Use.RULESET

    # Its `summary` says how it is played, and this what it is good for.
    pitch: str
    stats: Sequence[Stat] = ()
    skills: Catalogue[Skill] = _NO_SKILLS
    # What a hand edit asks in place of the usual numbers, for a `Stat`, a `Skill` or an `Item`.
    row_inputs: Mapping[type[Row], Sequence[Input]] = field(default_factory=dict)
    starting_hp: Callable[[Sheet], Derived]
    score: Callable[[Sheet, Role], int]
    # It rolls for characters and foes alike, and tells of it by `attacks.report_hit`.
    to_hit: StageRule
    # Whether `to_hit` also rolls attacks of mind or will, which are otherwise tests of a role.
    to_hit_takes_roles: bool = False
    # A one-tap attack leaves each of these inputs blank.
    aim: Aim = lambda scene, sheet, asked: [MODIFIER, *asked]
    # What an attack with no target asks instead, named `armour`.
    obstacle: Number | None = None
    # What a foe has besides HP and damage, each starting from its default.
    foe_traits: Sequence[Number | Choice]
    # What keeps a character safe, by label, for the head of the sheet.
    defences: Callable[[AnyScene, Sheet], Mapping[str, Derived]]
    gear: Catalogue[Item]
    # For a game that throws no damage dice: what it makes of each kind of weapon.
    weapon_kinds: Mapping[Damage, str] | None = None
    # Rolls a `roles.Trial` in the game's own way. The default is a d20.
    trial: Callable[[AnyPlay, Sheet, Any], Verdict] | None = None
    back_panels: Sequence[SheetPanel] = ()
    includes: Sequence[str] = ()
    suggests: Sequence[str] = ()
    house_rules: Mapping[str, Any] = field(default_factory=dict)
    gives_gift: bool = True
    # Without one, nobody takes turns, unless an add-on brings an initiative of its own.
    has_order: bool = True
    spends_hp: bool = True


@dataclass(frozen=True, kw_only=True)
class AddOn(Module):
    """It sees a character only through HP, level, an attack and the six roles.

    Given how many a character holds, each of its `tracks` makes their next template.
    """

    use = Use.ADDON

    needs: Sequence[str] = ()
    # The marks of rows that last only while their bearer is at 0 HP. An add-on that has any keeps
    # people from going down there.
    keeps_at_zero: Collection[str] = ()
    gift: Step | None = None
    tracks: Mapping[str, Callable[[int], Template]] = field(default_factory=dict)
