"""Rulesets and add-ons: what each brings to a campaign."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from characters.rules.attacks import Attack, Stage, StageRule
from characters.rules.chapters import Chapter, Use
from characters.rules.derived import Derived, Modifier
from characters.rules.events import Event
from characters.rules.roles import Role
from characters.rules.rows import Skill, Stat
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from characters.rules.steps import Step
from sessions.engine.inputs import Input
from sessions.engine.moves import Move
from sessions.engine.panels import Panel

SheetPanel = Callable[[Scene, Sheet], Panel]
Overview = Callable[[Scene], Panel]


@dataclass(frozen=True, kw_only=True)
class Module(Chapter):
    """A chapter that can be played. `panels` go on each sheet and `overviews` on the dashboard.

    `options` are the house rules that the GM may change. Their names are unique among modules.
    """

    use = Use.ALWAYS

    moves: Sequence[Move] = ()
    options: Sequence[Input] = ()
    panels: Sequence[SheetPanel] = ()
    overviews: Sequence[Overview] = ()
    stages: Mapping[Stage, StageRule] = field(default_factory=dict)
    listeners: Mapping[type[Event], Callable[[Play, Any], None]] = field(default_factory=dict)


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
    to_hit: Callable[[Play, Attack], bool]
    back_panels: Sequence[SheetPanel] = ()
    includes: Sequence[str] = ()
    suggests: Sequence[str] = ()
    gives_gift: bool = True


@dataclass(frozen=True, kw_only=True)
class AddOn(Module):
    """It sees a character only through HP, level, an attack and the six roles.

    `passing_hp` is given the maximum so far, and changes it without touching current HP.
    """

    use = Use.ADDON

    needs: Sequence[str] = ()
    gift: Step | None = None
    passing_hp: Callable[[Sheet, int], Iterable[Modifier]] = lambda sheet, most: ()
