"""Tick boxes: facts that only the story knows, such as "in the dark", which a roll's form asks.

No rule declares them. A move is rehearsed, and its form gets the boxes that it looked at.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from sessions.engine.dice import Dice, ExtremeDice
from sessions.engine.inputs import Choice, Choices, Flag, Input, Number, Text
from sessions.engine.refusals import Refusal

TICK = "tick-"  # The start of every box's name.
NO_TICKS: frozenset[str] = frozenset()
_MOST_REHEARSALS = 60


def split_ticks(choices: Choices) -> tuple[dict[str, Any], frozenset[str]]:
    """Return the rule's own choices, and the names of the boxes that are ticked."""
    own = {name: value for name, value in choices.items() if not name.startswith(TICK)}
    ticked = [name for name, value in choices.items() if value and name not in own]
    return own, frozenset(ticked) if ticked else NO_TICKS


class _Watched(frozenset[str]):
    """Ticks, with a record of the unticked boxes that were looked for."""

    asked: set[object]

    def __contains__(self, name: object) -> bool:
        if not (is_ticked := super().__contains__(name)):
            self.asked.add(name)
        return is_ticked

    def __or__(self, earlier: Any) -> Any:
        """Add the ticks that a waiting attack has kept, and go on watching for the others."""
        both = _Watched({*self, *earlier})
        both.asked = self.asked
        return both


def boxes_looked_at(
    boxes: Sequence[Flag],
    inputs: Sequence[Input],
    rehearse: Callable[[Dice, Choices, frozenset[str]], object],
) -> list[Flag]:
    """Return the boxes that a move looks at, on low dice or high, with any one choice changed."""
    ticked = _Watched()
    ticked.asked = set()
    for choices in islice(_ways_to_answer(inputs), _MOST_REHEARSALS):
        for high in (False, True):
            dice = ExtremeDice(high)
            dice.needs_odds = False
            with suppress(Refusal):
                rehearse(dice, choices, ticked)
            if ticked.asked >= {box.name for box in boxes}:
                return list(boxes)
    return [box for box in boxes if box.name in ticked.asked]


def _ways_to_answer(inputs: Sequence[Input]) -> Iterator[Choices]:
    """Yield a valid form as it opens, and then with each other option of each choice."""
    asked = [each for each in inputs if isinstance(each, Choice)]
    if any(each.required and not each.options for each in asked):
        return
    yield opening_answers(inputs, {})
    for choice in asked:
        for option in choice.options[choice.required and choice.initial is None :]:
            yield opening_answers(
                inputs, {choice.name: [option.value] if choice.most else option.value}
            )


def opening_answers(inputs: Sequence[Input], given: Choices) -> dict[str, Any]:
    """Return a valid form's answers as it opens, except for those that are given."""
    answers = {}
    for each in inputs:
        value = answers[each.name] = given.get(each.name, _opening_value(each))
        for option in each.options if isinstance(each, Choice) else ():
            answers |= opening_answers(option.inputs, {}) if option.value == value else {}
    return answers


def _opening_value(each: Input) -> Any:
    match each:
        case _ if each.initial is not None:
            return each.initial
        case Number():
            return each.least if each.required else None
        case Text():
            return "…" if each.required else ""
        case Choice():
            first = [option.value for option in each.options[: each.required]]
            return first if each.most is not None else "".join(first)
