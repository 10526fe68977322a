"""Moves: the things that a player can do, each with its rule, its inputs and its guards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from sessions.engine.audience import Sight
from sessions.engine.inputs import Choices, Input
from sessions.engine.records import Record, Table

# Each takes the scene and the subject. A guard returns why the move cannot be made, or None.
Guard = Callable[[Any, Any], str | None]
InputsFor = Callable[[Any, Any], Sequence[Input]]
Tally = Callable[[Any, Any, Choices], str]


class By(Enum):
    """Who may make a move. The GM may make any."""

    ANYONE = auto()
    PLAYER = auto()  # A player whose seat may act on the subject.
    GM = auto()
    ANSWER = auto()  # Only in answer to a prompt.


@dataclass(frozen=True)
class Move:
    """Something that a player can do to one record, its subject. Declare one with `@move`."""

    id: str
    label: str  # The heading of its form, and the default text of its offers.
    rule: Callable[..., None]  # Called with the play, the subject and a keyword for each input.
    on: type[Record]  # The type of its subject.
    by: By
    inputs: Sequence[Input] | InputsFor
    guards: Sequence[Guard]
    sight: Sight | None  # Who sees it. With None, the player chooses.
    in_place: bool  # Whether it edits in place, and so takes only the inputs that were sent.
    caution: str  # A question that the player must confirm before the move is sent.
    button: str  # The text of its form's submit button.
    search_label: str  # Its name in the log's search form.
    allows_foes: bool  # Whether its subject may belong to a foe.
    is_reward: bool  # Whether it takes something earned. Such a question follows an import.
    tally: Tally | None = None  # Sums up the form as it is filled in, such as a budget's remainder.
    chapter: str = ""  # The chapter of the rules reference that explains it.


def move(
    name: str,
    label: str,
    *,
    on: type[Record] = Table,
    by: By = By.PLAYER,
    inputs: Sequence[Input] | InputsFor = (),
    guards: Sequence[Guard] = (),
    sight: Sight | None = Sight.EVERYONE,
    in_place: bool = False,
    caution: str = "",
    button: str = "",
    search_label: str = "",
    allows_foes: bool = False,
    is_reward: bool = False,
    tally: Tally | None = None,
) -> Callable[[Callable[..., None]], Move]:
    """Declare a function as the rule of a move. `Move` explains the options."""
    return lambda rule: Move(
        name,
        label,
        rule,
        on,
        by,
        inputs,
        guards,
        sight,
        in_place,
        caution,
        button or label,
        search_label or label,
        allows_foes,
        is_reward,
        tally,
    )
