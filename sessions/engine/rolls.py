"""Named rolls: pure functions of plain numbers and a dice source."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any, Concatenate, Generic, ParamSpec, cast

from msgspec import Struct, field
from msgspec.structs import replace

from sessions.engine.dice import Dice
from sessions.engine.inputs import Input, Number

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

    @property
    def opposite(self) -> "Tone":
        return {Tone.GOOD: Tone.BAD, Tone.BAD: Tone.GOOD}.get(self, self)


@dataclass(frozen=True)
class Outcome:
    id: str
    tone: Tone

    @property
    def label(self) -> str:
        return self.id.replace("-", " ").capitalize()


SUCCESS = Outcome("success", Tone.GOOD)
FAILURE = Outcome("failure", Tone.BAD)


class Verdict(Struct, frozen=True):
    """What a roll came to. `throw` and `target` are its working; `roll` and `args` its call.

    It is `first_on` the dice that it was called with, if none of those had fallen yet.
    Of several throws that count as one roll, the first holds the `overall` chance of each outcome,
    each later one `is_rethrow`, and each but the one that stands `is_replaced`.
    """

    outcome: Outcome
    throw: int
    target: int | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)
    roll: "Roll[...] | None" = None
    args: Mapping[str, Any] = field(default_factory=dict)
    is_overruled: bool = False
    first_on: Dice | None = None
    overall: tuple[tuple[Outcome, Fraction], ...] = ()
    is_rethrow: bool = False
    is_replaced: bool = False

    @property
    def succeeded(self) -> bool:
        return self.outcome == SUCCESS

    def against(self, name: str) -> str:
        """The working in words: "14 over Archery 11", given "Archery 11"."""
        assert self.target is not None, "This roll has no target."
        if self.throw == self.target:
            return f"{self.throw} meets {name}"
        return f"{self.throw} {'over' if self.throw > self.target else 'under'} {name}"


@dataclass(frozen=True, eq=False)
class Roll(Generic[P]):
    """`inputs` bound the arguments where a person gives them, and start from a typical value.

    `outcomes` are in the order in which they are listed. `prices` labels the facts that say what
    the roll costs, whose odds are worked out beside those of the outcomes. The facts
    `of_the_dice` do not hang on the outcome, and stand when that is overruled.
    """

    id: str
    rule: Callable[Concatenate[Dice, P], Verdict]
    inputs: Sequence[Input]
    outcomes: Sequence[Outcome]
    prices: Mapping[str, str]
    of_the_dice: Sequence[str]

    def __call__(self, dice: Dice, /, *args: P.args, **kwargs: P.kwargs) -> Verdict:
        first_on = None if dice.thrown else dice
        verdict = self.rule(dice, *args, **kwargs)
        named = replace(verdict, roll=self, args=kwargs, first_on=first_on)
        return cast(Verdict, dice.judge(named))


def roll(
    name: str,
    *inputs: Input,
    outcomes: Sequence[Outcome] = (SUCCESS, FAILURE),
    prices: Mapping[str, str] | None = None,
    of_the_dice: Sequence[str] = (),
) -> Callable[[Callable[Concatenate[Dice, P], Verdict]], Roll[P]]:
    """Name a rule as a roll. Its arguments are keyword-only, so that the log can record them."""
    return lambda rule: Roll(name, rule, inputs, outcomes, prices or {}, of_the_dice)


def any_number(name: str, label: str, typical: int) -> Number:
    """An argument that modifiers may push far past its usual range."""
    return Number(name, label, least=-999, most=999, initial=typical)


@roll("x-in-n", any_number("x", "Chances", 1), Number("n", "In", least=1, most=100, initial=6))
def chance(dice: Dice, *, x: int, n: int) -> Verdict:
    """An X in N chance is one dN at or under X."""
    throw = dice.die(n)
    return Verdict(SUCCESS if throw <= x else FAILURE, throw, x)


def in_words(value: Any) -> str:
    match value:
        case None:
            return "None"
        case bool():
            return "Yes" if value else "No"
        case list() | tuple():
            return ", ".join(map(in_words, value))
    return str(value)


def facts_in_words(verdict: Verdict) -> dict[str, str]:
    """Each by the label that its roll gives it as a price, or else by its name."""
    labels = verdict.roll.prices if verdict.roll else {}
    return {
        labels.get(fact, fact.replace("_", " ").capitalize()): in_words(value)
        for fact, value in verdict.facts.items()
    }


def ascending(chances: Mapping[Any, Fraction]) -> dict[Any, Fraction]:
    """The chances of a fact's values, from None upward."""
    return dict(sorted(chances.items(), key=lambda each: (each[0] is not None, each[0])))
