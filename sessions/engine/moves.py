"""A move is what a button does. A call is one seat about to make one move on one record."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from sessions.engine.audience import Sight
from sessions.engine.inputs import Choices, Input
from sessions.engine.records import Record, Table

# Each takes the scene and the subject. A guard returns why the move cannot be made, if it cannot.
Guard = Callable[[Any, Any], str | None]
InputsFor = Callable[[Any, Any], Sequence[Input]]
Tally = Callable[[Any, Any, Choices], str]


class By(Enum):
    """Who may make a move. The GM may make any."""

    ANYONE = auto()
    PLAYER = auto()
    GM = auto()
    ANSWER = auto()  # Only in answer to a prompt.


@dataclass(frozen=True)
class Move:
    """`rule` is called with the play, the subject and one keyword for each input.

    With `sight` None the player chooses who sees it.
    A `in_place` move edits in place: it takes only those of its inputs that were sent.
    Only one that is for `allows_foes` can be made on a foe.
    A `caution` is put to the player before the move is sent.
    Its form shows a `tally` of the choices as they are made, such as what is left of a budget.
    Its form is headed by `label`, and sent by `button`. A search of the log knows it as
    `search_label`. `chapter` is the part of the rules reference that it belongs to.
    """

    id: str
    label: str
    rule: Callable[..., None]
    on: type[Record]
    by: By
    inputs: Sequence[Input] | InputsFor
    guards: Sequence[Guard]
    sight: Sight | None
    in_place: bool
    caution: str
    button: str
    search_label: str
    allows_foes: bool
    tally: Tally | None = None
    chapter: str = ""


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
    tally: Tally | None = None,
) -> Callable[[Callable[..., None]], Move]:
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
        tally,
    )
