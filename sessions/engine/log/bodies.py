"""The body of a part, and the sorting of what a move did into parts by audience."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from msgspec import Struct, to_builtins

from sessions.engine.audience import EVERYONE, GM_ONLY, Audience
from sessions.engine.dice import Die
from sessions.engine.entries import Part
from sessions.engine.inputs import Choices, Relative, nested
from sessions.engine.play import Line, Play, private_to_player
from sessions.engine.records import Actor, Change, LoggedChange
from sessions.engine.rolls import Tone
from sessions.engine.running.bound import BoundMove

# An explosion's exact chance can run to hundreds of digits.
_FINEST_CHANCE = 10**9


class Mark(StrEnum):
    """What a later entry can say of an earlier one."""

    UNDONE = "undone"
    OVERRULED = "overruled"
    REVEALED = "revealed"
    PINNED = "pinned"


class Marking(Struct, frozen=True):
    seq: int
    mark: Mark
    on: bool = True


class LoggedRoll(Struct, frozen=True):
    id: str
    args: dict[str, Any]
    outcome: str
    facts: dict[str, Any]


class LoggedLine(Struct, frozen=True, omit_defaults=True):
    """A line as an entry stores it. `chance` is a fraction: that of its going well."""

    order: int
    text: str
    tone: Tone
    dice: list[Die]
    roll: LoggedRoll | None = None
    chance: str | None = None
    overruled: bool = False


class Disclosure(Struct, frozen=True):
    """Parts of entry `seq`, exactly as they were written. `seat` and `who` made that entry."""

    seq: int
    seat: str
    who: str
    parts: list[Part]


class Body(Struct, omit_defaults=True, kw_only=True):
    """`held` changes wait for a reveal, which gives the part to those whom it is `meant_for`.

    An overruling names the move that it `replays`.
    """

    move: str = ""
    replays: str = ""
    subject: str = ""
    prompt: str = ""
    actor: Actor | None = None
    title: str = ""
    inputs: dict[str, Any] = {}
    lines: list[LoggedLine] = []
    changes: list[LoggedChange] = []
    held: list[LoggedChange] = []
    meant_for: Audience | None = None
    markings: list[Marking] = []
    disclosure: Disclosure | None = None
    seals: dict[str, str] = {}

    def part(self, audience: Audience) -> Part:
        return Part(audience, to_builtins(self))


class EntryBuilder(defaultdict[Audience, Body]):
    """An entry in the making. Its first part is the `heading`, which names the move."""

    def __init__(self, heading: Body) -> None:
        super().__init__(Body, {EVERYONE: heading})

    def tell(self, play: Play[Any], *, held: Sequence[Change] = ()) -> "EntryBuilder":
        # Parts are hashed apart, so each line and change carries its place in the whole.
        for order, line in enumerate(play.lines):
            self[line.audience].lines.append(_told(order, line))
        for order, change in enumerate(play.changes):
            self[change.audience].changes.append(change.logged(order))
        for order, change in enumerate(held, start=len(play.changes)):
            self[change.audience].held.append(change.logged(order))
        return self

    def parts(self, audience: Audience = EVERYONE) -> list[Part]:
        """Behind a veil, no part goes to anyone outside it."""
        for own, body in self.items():
            body.meant_for = None if audience.everyone else own
        return [body.part(own.within(audience)) for own, body in self.items()]


def build_entry(
    bound: BoundMove,
    choices: Choices,
    play: Play[Any],
    audience: Audience,
    held: Sequence[Change] = (),
) -> EntryBuilder:
    heading = Body(
        move=bound.move.id,
        subject=bound.subject.key,
        prompt=bound.prompt.key if bound.prompt else "",
        actor=play.actor,
        title=play.title,
    )
    bodies, keeper = EntryBuilder(heading), private_to_player(bound.scene, bound.subject)
    if not audience.everyone:
        # Anyone can count an entry's parts, so a hidden one has the same few however it went.
        bodies.setdefault(keeper, Body())
        bodies.setdefault(GM_ONLY, Body())
    private = {each.name for each, _ in nested(bound.inputs) if each.private}
    is_hidden = not bound.scene.audience(bound.subject).everyone
    unlogged = {each.name for each, _ in nested(bound.inputs) if not each.logged}
    for name, value in choices.items():
        if name not in unlogged:
            logged = int(value) if isinstance(value, Relative) else value
            bodies[keeper if is_hidden or name in private else EVERYONE].inputs[name] = logged
    return bodies.tell(play, held=held)


def _told(order: int, line: Line) -> LoggedLine:
    verdict, chance = line.verdict, line.chance
    rolled = None
    if verdict and verdict.roll:
        args, facts = dict(verdict.args), dict(verdict.facts)
        rolled = LoggedRoll(verdict.roll.id, args, verdict.outcome.id, facts)
    return LoggedLine(
        order,
        line.text,
        line.tone,
        list(line.dice),
        rolled,
        None if chance is None else str(chance.limit_denominator(_FINEST_CHANCE)),
        bool(verdict and verdict.is_overruled),
    )
