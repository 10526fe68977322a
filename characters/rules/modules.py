"""Rulesets and add-ons: what each brings to a campaign."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from characters.rules.aiming import Deed
from characters.rules.attacks import Attack, Stage, StageRule
from characters.rules.catalogue import Catalogue
from characters.rules.chapters import Chapter, Use
from characters.rules.derived import Derived, Modifier
from characters.rules.events import Event
from characters.rules.roles import Role, Trial
from characters.rules.rows import Item, Skill, Stat, Template
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from characters.rules.steps import Step
from sessions.engine.inputs import Choice, Input, Number
from sessions.engine.moves import Move
from sessions.engine.panels import Offer, Panel
from sessions.engine.rolls import Verdict

SheetPanel = Callable[[Scene, Sheet], Panel]
Overview = Callable[[Scene], Panel]
Offers = Callable[[Scene, Sheet], Iterable[Offer]]
Listeners = Mapping[type[Event], Callable[[Play, Any], None]]


@dataclass(frozen=True, kw_only=True)
class Module(Chapter):
    """A chapter that can be played. Each hook below does nothing unless it is given."""

    use = Use.ALWAYS

    moves: Sequence[Move] = ()
    # House rules that the GM may change. Their names are unique among modules.
    options: Sequence[Input] = ()
    # For each sheet, and for the dashboard.
    panels: Sequence[SheetPanel] = ()
    overviews: Sequence[Overview] = ()
    stages: Mapping[Stage, StageRule] = field(default_factory=dict)
    listeners: Listeners = field(default_factory=dict)
    # Given the maximum so far, it changes it without touching current HP.
    passing_hp: Callable[[Sheet, int], Iterable[Modifier]] = lambda sheet, most: ()
    save_bonus: Callable[[Sheet], Iterable[Modifier]] = lambda sheet: ()
    # What a character can aim at one of the others in a fight: each move takes `targets`.
    arms: Offers = lambda scene, sheet: ()
    # What else they can do in a fight.
    manoeuvres: Offers = lambda scene, sheet: ()
    hindrance: Callable[[Scene, Sheet, Deed], str | None] = lambda scene, sheet, deed: None
    # Between equal initiatives, the higher goes first.
    tiebreak: Callable[[Scene, Sheet], int] = lambda scene, sheet: 0
    is_elsewhere: Callable[[Sheet], bool] = lambda sheet: False
    # It replaces the roll. Of several modules, the last has its way.
    initiative: Callable[[Scene, Sheet], tuple[int, ...]] | None = None
    # Whether it has dealt with a character who has reached 0 HP, so that they do not go down.
    at_zero: Callable[[Play, Sheet], bool] = lambda play, sheet: False


@dataclass(frozen=True, kw_only=True)
class Ruleset(Module):
    """A game. Its `panels` lead the sheet, and its `back_panels` follow those of the add-ons.

    The add-ons that it `includes` are always on; those that it `suggests` start on.
    """

    use = Use.RULESET

    stats: Sequence[Stat]
    skills: Sequence[Skill]
    steps: Sequence[Step]
    starting_hp: Callable[[Sheet], Derived]
    score: Callable[[Sheet, Role], int]
    # It rolls for characters and foes alike, and tells of it by `attacks.report_hit`.
    to_hit: Callable[[Play, Attack], Verdict]
    # What an attack with no target asks instead, named `armour`.
    obstacle: Number
    # What a foe has besides HP and damage, each starting from its default.
    foe_traits: Sequence[Number | Choice]
    # What keeps a character safe, by label, for the head of the sheet.
    defences: Callable[[Sheet], Mapping[str, Derived]]
    gear: Catalogue[Item]
    item_inputs: Sequence[Input]
    trial: Callable[[Play, Sheet, Trial], Verdict] | None = None
    is_encumbered: Callable[[Sheet], bool] = lambda sheet: False
    back_panels: Sequence[SheetPanel] = ()
    includes: Sequence[str] = ()
    suggests: Sequence[str] = ()
    gives_gift: bool = True


@dataclass(frozen=True, kw_only=True)
class AddOn(Module):
    """It sees a character only through HP, level, an attack and the six roles.

    Given how many a character holds, each of its `tracks` makes their next template.
    """

    use = Use.ADDON

    needs: Sequence[str] = ()
    gift: Step | None = None
    tracks: Mapping[str, Callable[[int], Template]] = field(default_factory=dict)
