"""The typed inputs of a move. The shell turns them into a form, and validates against them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

from sessions.engine.dice import Dice

Choices = Mapping[str, Any]


@dataclass(frozen=True)
class Input:
    """A number that is not `required` takes its `initial` value when left blank.

    A `private` input is logged for its subject's player and the GM alone. One that is not `logged`
    is too long to keep twice, and the move's changes hold it. One that `is_current` starts on a
    stored value: see `current`.

    `why_not` is given a choice that has gone, or a number that is out of range. It returns the
    reason in the game's own words, or None to leave the usual message.
    """

    name: str
    label: str
    _: KW_ONLY
    initial: Any = None
    required: bool = True
    private: bool = False
    logged: bool = True
    is_current: bool = False
    hint: str = ""
    why_not: Callable[[Any], str | None] | None = field(default=None, compare=False, repr=False)

    def allows(self, value: Any) -> bool:
        """Whether a button that sends this value would get past the form."""
        return True


@dataclass(frozen=True, kw_only=True)
class Number(Input):
    least: int
    most: int

    def allows(self, value: Any) -> bool:
        return self.least <= int(value) <= self.most


class Relative(int):
    """The total that a `current` number came to, when it was typed as a change such as "+10".

    It is for the rule to read: store it as `int(total)`.
    """


@dataclass(frozen=True, kw_only=True)
class Text(Input):
    """A line of text or, if `lines` is over one, a passage. Left blank, it is empty.

    `check` is given any other text, and raises a refusal if it will not do.
    """

    longest: int = 60
    lines: int = 1
    check: Callable[[str], object] | None = None


@dataclass(frozen=True, kw_only=True)
class Flag(Input):
    initial: bool = False
    required: bool = False


@dataclass(frozen=True)
class Option:
    """One answer to a choice. Its own `inputs` are asked only when it is chosen."""

    value: str
    label: str
    note: str = ""
    inputs: Sequence[Input] = ()


@dataclass(frozen=True, kw_only=True)
class Choice(Input):
    """One option or, given `most`, a list of up to that many.

    A few short options can be `spread` out, to be tapped. Choices that are dealt from one `hand`
    cannot take the same option. For one that is `hidden`, see `stale_check`.
    """

    options: Sequence[Option]
    most: int | None = None
    spread: bool = False
    hand: str = ""
    hidden: bool = False

    def allows(self, value: Any) -> bool:
        chosen = value if isinstance(value, list | tuple) else [value]
        return {str(each) for each in chosen} <= {"", *(each.value for each in self.options)}


def stale_check(name: str, value: str, if_changed: str) -> Choice:
    """A hidden input that names what a button or form was drawn for, where its subject cannot.

    If the value has changed by the time it is sent, the move is refused with `if_changed`.
    """
    return Choice(
        name,
        "Drawn for",
        options=[Option(value, value)],
        initial=value,
        required=False,
        logged=False,
        hidden=True,
        why_not=lambda sent: if_changed,
    )


@dataclass(frozen=True)
class Deal:
    """Numbers to share out by tapping, one to each slot. `slots` are labels, by name."""

    slots: Mapping[str, str]
    numbers: Sequence[int]

    @property
    def inputs(self) -> list[Choice]:
        """They start out dealt in order."""
        options = [Option(str(place), str(number)) for place, number in enumerate(self.numbers)]
        hand = next(iter(self.slots))
        return [
            Choice(name, label, options=options, initial=option.value, spread=True, hand=hand)
            for (name, label), option in zip(self.slots.items(), options, strict=False)
        ]

    def at_random(self, dice: Dice) -> dict[str, str]:
        return self.choices(dice.sample(range(len(self.numbers)), len(self.slots)))

    def choices(self, places: Iterable[int]) -> dict[str, str]:
        """Those that give each slot, in order, the number at that place."""
        return {name: str(place) for name, place in zip(self.slots, places, strict=False)}

    def dealt(self, choices: Choices) -> dict[str, int]:
        return {name: self.numbers[int(choices[name])] for name in self.slots}


def filled(inputs: Iterable[Input], values: Choices) -> list[Input]:
    """The same inputs, nested ones included, starting from the given values."""
    return [_filled(each, values) for each in inputs]


def _filled(each: Input, values: Choices) -> Input:
    if isinstance(each, Choice):
        options = [replace(one, inputs=filled(one.inputs, values)) for one in each.options]
        each = replace(each, options=options)
    return replace(each, initial=values.get(each.name, each.initial))


def from_record(inputs: Iterable[Input]) -> list[Input]:
    """Mark inputs, nested ones included, as starting on the values that a record holds now.

    Where such an input is left as its form opened, the rule gets the value that the record holds
    when the form is sent. So a form that was open for a while undoes nobody's change.
    """
    return [_current(each) for each in inputs]


def _current(each: Input) -> Input:
    if isinstance(each, Choice):
        options = [replace(one, inputs=from_record(one.inputs)) for one in each.options]
        each = replace(each, options=options)
    return replace(each, is_current=True)


def nested(
    inputs: Iterable[Input], path: tuple[tuple[str, str], ...] = ()
) -> Iterator[tuple[Input, tuple[tuple[str, str], ...]]]:
    """Every input in order, with the (choice, answer) pairs that lead to its being asked."""
    for each in inputs:
        yield each, path
        if isinstance(each, Choice):
            for option in each.options:
                yield from nested(option.inputs, (*path, (each.name, option.value)))
