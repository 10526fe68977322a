"""Named rolls: pure functions of plain numbers and a dice source."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Concatenate, Generic, ParamSpec

from sessions.engine.dice import Dice

P = ParamSpec("P")


class Origin(StrEnum):
    """Where a rule or a piece of content comes from."""

    POST = "post"
    RULING = "ruling"
    OURS = "ours"
    TABLE = "table"

    @property
    def label(self) -> str:
        return {
            "post": "From the blog post",
            "ruling": "Our ruling on the blog post",
            "ours": "Ours, written for gmtools",
            "table": "Written at this table",
        }[self]


class Tone(StrEnum):
    """How an outcome lands for the roller. Pages show it by shape as well as colour."""

    GOOD = "good"
    BAD = "bad"
    OPEN = "open"
    PLAIN = "plain"


@dataclass(frozen=True)
class Outcome:
    id: str
    tone: Tone


SUCCESS = Outcome("success", Tone.GOOD)
FAILURE = Outcome("failure", Tone.BAD)


@dataclass(frozen=True)
class Verdict:
    """What a roll came to. `throw` and `target` are its working; `roll` and `args` its call."""

    outcome: Outcome
    throw: int
    target: int | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)
    roll: str = ""
    args: Mapping[str, Any] = field(default_factory=dict)

    @property
    def succeeded(self) -> bool:
        return self.outcome == SUCCESS

    def against(self, name: str) -> str:
        """The working in words: "14 over Archery 11", given "Archery 11"."""
        assert self.target is not None, "This roll has no target."
        if self.throw == self.target:
            return f"{self.throw} meets {name}"
        return f"{self.throw} {'over' if self.throw > self.target else 'under'} {name}"


@dataclass(frozen=True)
class Roll(Generic[P]):
    id: str
    origin: Origin
    rule: Callable[Concatenate[Dice, P], Verdict]

    def __call__(self, dice: Dice, /, *args: P.args, **kwargs: P.kwargs) -> Verdict:
        return replace(self.rule(dice, *args, **kwargs), roll=self.id, args=kwargs)


def roll(
    name: str, *, origin: Origin
) -> Callable[[Callable[Concatenate[Dice, P], Verdict]], Roll[P]]:
    """Name a rule as a roll. Its arguments are keyword-only, so that the log can record them."""
    return lambda rule: Roll(name, origin, rule)


@roll("x-in-n", origin=Origin.RULING)
def chance(dice: Dice, *, x: int, n: int) -> Verdict:
    """An X in N chance is one dN at or under X."""
    throw = dice.die(n)
    return Verdict(SUCCESS if throw <= x else FAILURE, throw, x)
