"""The body of a part, and the sorting of what a move did into parts by audience."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from msgspec import Struct, to_builtins

from sessions.engine.audience import EVERYONE, GM_ONLY, Audience
from sessions.engine.changes import Change, Logged
from sessions.engine.dice import Die
from sessions.engine.entries import Part
from sessions.engine.inputs import Choices, Relative, nested
from sessions.engine.moves import Call
from sessions.engine.play import Line, Play, private_to_keeper
from sessions.engine.records import Actor
from sessions.engine.rolls import Tone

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


class Rolled(Struct, frozen=True):
    id: str
    args: dict[str, Any]
    outcome: str
    facts: dict[str, Any]


class Told(Struct, frozen=True, omit_defaults=True):
    """A line as an entry stores it. `chance` is a fraction: that of its going well."""

    order: int
    text: str
    tone: Tone
    dice: list[Die]
    roll: Rolled | None = None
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
    lines: list[Told] = []
    changes: list[Logged] = []
    held: list[Logged] = []
    meant_for: Audience | None = None
    markings: list[Marking] = []
    disclosure: Disclosure | None = None
    seals: dict[str, str] = {}

    def part(self, audience: Audience) -> Part:
        return Part(audience, to_builtins(self))


class Bodies(defaultdict[Audience, Body]):
    """An entry in the making. Its first part is the `heading`, which names the move."""

    def __init__(self, heading: Body) -> None:
        super().__init__(Body, {EVERYONE: heading})

    def tell(self, play: Play[Any], *, held: Sequence[Change] = ()) -> "Bodies":
        # Parts are hashed apart, so each line and change carries its place in the whole.
        for order, line in enumerate(play.lines):
            self[line.audience].lines.append(_told(order, line))
        for order, change in enumerate(play.changes):
            self[change.audience].changes.append(change.logged(order))
        for order, change in enumerate(held, start=len(play.changes)):
            self[change.audience].held.append(change.logged(order))
        return self

    def parts(self, veil: Audience = EVERYONE) -> list[Part]:
        """Behind a veil, no part goes to anyone outside it."""
        for audience, body in self.items():
            body.meant_for = None if veil.everyone else audience
        return [body.part(audience.within(veil)) for audience, body in self.items()]


def bodies_of(
    call: Call, choices: Choices, play: Play[Any], veil: Audience, held: Sequence[Change] = ()
) -> Bodies:
    heading = Body(
        move=call.move.id,
        subject=call.subject.key,
        prompt=call.prompt.key if call.prompt else "",
        actor=play.actor,
        title=play.title,
    )
    bodies, keeper = Bodies(heading), private_to_keeper(call.scene, call.subject)
    if not veil.everyone:
        # Anyone can count an entry's parts, so a hidden one has the same few however it went.
        bodies.setdefault(keeper, Body())
        bodies.setdefault(GM_ONLY, Body())
    private = {each.name for each, _ in nested(call.inputs) if each.private}
    is_veiled = not call.scene.audience(call.subject).everyone
    unlogged = {each.name for each, _ in nested(call.inputs) if not each.logged}
    for name, value in choices.items():
        if name not in unlogged:
            logged = int(value) if isinstance(value, Relative) else value
            bodies[keeper if is_veiled or name in private else EVERYONE].inputs[name] = logged
    return bodies.tell(play, held=held)


def _told(order: int, line: Line) -> Told:
    verdict, chance = line.verdict, line.chance
    rolled = None
    if verdict and verdict.roll:
        args, facts = dict(verdict.args), dict(verdict.facts)
        rolled = Rolled(verdict.roll.id, args, verdict.outcome.id, facts)
    return Told(
        order,
        line.text,
        line.tone,
        list(line.dice),
        rolled,
        None if chance is None else str(chance.limit_denominator(_FINEST_CHANCE)),
        bool(verdict and verdict.is_overruled),
    )
