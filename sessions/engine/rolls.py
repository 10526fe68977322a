"""Named rolls, which are pure functions of numbers and dice, and their arguments as text."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from dataclasses import field as dataclass_field
from enum import StrEnum
from fractions import Fraction
from typing import Any, Concatenate, Generic, ParamSpec, cast

from msgspec import Struct, field
from msgspec.structs import replace

from sessions.engine.dice import Dice
from sessions.engine.inputs import Choice, Flag, Input, Number, Text
from sessions.engine.refusals import Refusal, errors_on
from sessions.engine.text import Labelled, clean_text

P = ParamSpec("P")
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class Origin(Labelled):
    """Where a rule or a piece of content comes from."""

    POST = "post", "From the blog post"
    RULING = "ruling", "Our ruling on the blog post"
    OURS = "ours", "Ours, written for gmtools"
    TABLE = "table", "Written at this table"
    PACK = "pack", "From a rule pack"


class Tone(StrEnum):
    """Whether an outcome is good for the roller. Pages show it by shape as well as colour."""

    GOOD = "good"
    BAD = "bad"
    OPEN = "open"  # Not decided yet.
    PLAIN = "plain"  # Neither good nor bad.

    @property
    def opposite(self) -> "Tone":
        return {Tone.GOOD: Tone.BAD, Tone.BAD: Tone.GOOD}.get(self, self)


@dataclass(frozen=True)
class Outcome:
    id: str
    tone: Tone
    words: str = dataclass_field(default="", compare=False)  # How the log says it, if not by label.

    @property
    def label(self) -> str:
        return self.id.replace("-", " ").capitalize()

    @property
    def headline(self) -> str:
        return self.words or self.label


SUCCESS = Outcome("success", Tone.GOOD, "Passed")
FAILURE = Outcome("failure", Tone.BAD, "Failed")


class Verdict(Struct, frozen=True):
    """The result of one roll. A rule fills in the first four fields, and the engine the rest."""

    outcome: Outcome
    throw: int  # The number that was rolled.
    target: int | None = None  # The number that it was compared with.
    facts: Mapping[str, Any] = field(default_factory=dict)  # Other results, such as damage.
    roll: "Roll[...] | None" = None  # The roll that was made, with `args`.
    args: Mapping[str, Any] = field(default_factory=dict)
    is_overruled: bool = False
    fresh_dice: Dice | None = None  # The source of dice, if this roll was the first to use it.
    # The next three are set by `as_one_roll`. The first throw holds the odds of the whole.
    overall: tuple[tuple[Outcome, Fraction], ...] = ()
    is_rethrow: bool = False  # True of every throw but the first.
    is_replaced: bool = False  # True of every throw but the one that counts.

    @property
    def succeeded(self) -> bool:
        return self.outcome == SUCCESS


@dataclass(frozen=True, eq=False)
class Roll(Generic[P]):
    """A named roll, declared with `@roll`. Calling it throws the dice and returns a `Verdict`."""

    id: str
    rule: Callable[Concatenate[Dice, P], Verdict]
    inputs: Sequence[Input]  # The range and a typical value of each argument, for forms.
    outcomes: Sequence[Outcome]  # In the order in which they are shown.
    prices: Mapping[str, str]  # Labels for the facts that are costs, which get odds of their own.
    dice_facts: Sequence[str]  # The facts that follow from the dice, whatever the outcome.
    # If its dice can fall in more ways than this, it has no odds. None sets no limit.
    most_ways: int | None = None
    is_graded: bool = False  # Whether its outcomes are only degrees of passing and of failing.

    def __call__(self, dice: Dice, /, *args: P.args, **kwargs: P.kwargs) -> Verdict:
        fresh_dice = None if dice.thrown else dice
        verdict = self.rule(dice, *args, **kwargs)
        named = replace(verdict, roll=self, args=kwargs, fresh_dice=fresh_dice)
        return cast(Verdict, dice.judge(named))


def roll(
    name: str,
    *inputs: Input,
    outcomes: Sequence[Outcome] = (SUCCESS, FAILURE),
    prices: Mapping[str, str] | None = None,
    dice_facts: Sequence[str] = (),
    most_ways: int | None = None,
) -> Callable[[Callable[Concatenate[Dice, P], Verdict]], Roll[P]]:
    """Declare a function as a roll. Its arguments are keyword-only, so the log can record them."""
    return lambda rule: Roll(name, rule, inputs, outcomes, prices or {}, dice_facts, most_ways)


def any_number(name: str, label: str, typical: int) -> Number:
    """Return an input for a number that modifiers may push far past its usual range."""
    return Number(name, label, least=-999, most=999, initial=typical)


@roll("x-in-n", any_number("x", "Chances", 1), Number("n", "In", least=1, most=100, initial=6))
def chance(dice: Dice, *, x: int, n: int) -> Verdict:
    """Roll an X in N chance: one dN, which succeeds at or under X."""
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
    """Return a verdict's facts as text, each under its price's label or else its name."""
    labels = verdict.roll.prices if verdict.roll else {}
    return {
        labels.get(fact, fact.replace("_", " ").capitalize()): in_words(value)
        for fact, value in verdict.facts.items()
    }


def ascending(chances: Mapping[Any, Fraction]) -> dict[Any, Fraction]:
    """Sort the chances of a fact's values by value, with None first."""
    return dict(sorted(chances.items(), key=lambda each: (each[0] is not None, each[0])))


def read_arguments(roll: Roll[...], words: Iterable[str]) -> dict[str, Any]:
    """Read a roll's arguments from words like `skill=11`. Any with a default may be left out."""
    inputs = {each.name: each for each in roll.inputs}
    takes = f"{roll.id} takes {', '.join(inputs) or 'no arguments'}."
    given: dict[str, Any] = {}
    for word in words:
        name, equals, text = (part.strip() for part in clean_text(word).partition("="))
        if not equals:
            raise Refusal(f"“{word}” is not written as name=value. {takes}")
        if name not in inputs:
            raise Refusal(f"There is no argument “{name}”. {takes}")
        if name in given:
            raise Refusal(f"{name} is given twice.")
        given[name] = read_argument(inputs[name], text, called=name)
    parameters = inspect.signature(roll.rule).parameters.values()
    args = {each.name: each.default for each in parameters if each.default is not each.empty}
    args |= given
    if missing := [name for name in inputs if name not in args]:
        raise Refusal(f"No value is given for {', '.join(missing)}. {takes}")
    return {name: args[name] for name in inputs}


def read_argument(each: Input, text: str, *, called: str) -> int | str:
    """Read one argument. An option that is a number, such as a die's size, becomes an int."""
    typed = clean_text(text)
    match each:
        case Number():
            if re.fullmatch(r"[+-]? ?\d{1,20}", typed) and each.allows(typed.replace(" ", "")):
                return int(typed.replace(" ", ""))
            wanted = f"a whole number from {each.least:,} to {each.most:,}"
        case Flag():
            if (flag := _FLAGS.get(typed.casefold())) is not None:
                return flag
            wanted = "true or false"
        case Choice():
            values = [option.value for option in each.options]
            if typed in values:
                return int(typed) if typed.isdecimal() else typed
            wanted = " or ".join(values)
        case Text():
            if typed and len(typed) <= each.longest:
                with errors_on(each.name):
                    (each.check or str)(typed)
                return typed
            wanted = f"from 1 to {each.longest} characters"
        case _:
            raise TypeError(f"A roll cannot take {each!r}.")
    raise Refusal(f"{called} must be {wanted}, not “{typed[:20]}”.", field=each.name)
