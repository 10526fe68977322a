"""Progress clocks and counters, in the open or in secret."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from characters.rules.scene import Play, Scene
from characters.rules.sheet import NAME, Row, description
from sessions.engine.audience import EVERYONE, GM_ONLY, Audience, Sight
from sessions.engine.inputs import Choice, Input, Number, Option
from sessions.engine.moves import By, Guard, Move, move
from sessions.engine.records import Table
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Tone

MOST_CLOCKS = 40
MOST_COUNT = 999_999
SEGMENTS = Number("segments", "Segments", least=2, most=24, initial=6)


class Clock(Row, frozen=True, kw_only=True):
    """With no `segments`, it is a counter."""

    kind = "clock"
    count: int = 0
    segments: int = 0
    is_secret: bool = False

    @property
    def most(self) -> int:
        return self.segments or MOST_COUNT

    @property
    def is_full(self) -> bool:
        return 0 < self.segments == self.count

    @property
    def reading(self) -> str:
        return f"{self.count} of {self.segments}" if self.segments else f"{self.count:,}"

    @property
    def audience(self) -> Audience:
        return GM_ONLY if self.is_secret else EVERYONE

    @property
    def is_fixed(self) -> bool:
        """It goes by a move of its own, which is as secret as the clock is."""
        return True

    def inputs(self, scene: Scene) -> Sequence[Input]:
        count = Number("count", "Stands at", least=0, most=self.most)
        return [NAME, count, *([SEGMENTS] if self.segments else []), description()]

    def check(self, scene: Scene) -> None:
        if self.count > self.most:
            raise Refusal(f"{self.name} cannot stand at {self.reading}.", field="segments")

    def loose_end(self, scene: Scene) -> str | None:
        is_running = self.segments and not (self.is_secret or self.is_full)
        return f"{self.name} stands at {self.reading}" if is_running else None


class Handling(NamedTuple):
    """The moves for the clocks that are open, or the same again for those that are secret."""

    start: Move
    tick: Move
    remove: Move


_START = Number("count", "Starts at", least=0, most=MOST_COUNT, initial=0, required=False)
_SHAPES = [
    Option("clock", "Clock", inputs=[SEGMENTS]),
    Option("counter", "Counter", inputs=[_START]),
]
_SHAPE = Choice("shape", "Kind", options=_SHAPES, initial="clock", spread=True)
_STEP = Number(
    "step", "By", least=-MOST_COUNT, most=MOST_COUNT, initial=1, hint="Below 0 turns it back."
)


def _start(play: Play, clock: Clock) -> None:
    if len(play.scene.every(Clock)) >= MOST_CLOCKS:
        raise Refusal(f"A campaign holds {MOST_CLOCKS} clocks and counters. Remove one first.")
    play.title = "starts a clock" if clock.segments else "starts a counter"
    play.create(clock, f"{clock.name}: {clock.reading}")


def _tick(play: Play, clock: Clock, *, step: int) -> None:
    play.title = f"ticks {clock.name} {'up' if step > 0 else 'down'}"
    ticked = play.add(clock, "count", step, label=clock.name, most=clock.most)
    if ticked == clock:
        further = "higher" if step > 0 else "lower"
        limit = f"{clock.name} is at {clock.reading}, and can go no {further}."
        raise Refusal(limit if step else "Give a number other than 0.", field="step")
    if ticked.is_full:
        play.say(f"{clock.name} is full", Tone.BAD)


def _remove(play: Play, clock: Clock) -> None:
    play.title = f"removes {clock.name}"
    play.remove(clock, "")


def _must_be(*, secret: bool) -> Guard:
    state = "has been shown" if secret else "is secret"
    return lambda scene, clock: None if clock.is_secret == secret else f"{clock.name} {state}."


def _handling(name: str, label: str, *, secret: bool) -> Handling:
    def start(
        play: Play, table: Table, *, name: str, shape: str, segments: int = 0, count: int = 0
    ) -> None:
        _start(play, Clock(name=name, segments=segments, count=count, is_secret=secret))

    sight, guards = Sight.GM if secret else Sight.EVERYONE, [_must_be(secret=secret)]
    starts = move(
        f"{name}.start", label, by=By.GM, inputs=[NAME, _SHAPE], sight=sight, button="Start it"
    )
    ticks = move(
        f"{name}.tick", "Tick", on=Clock, by=By.GM, inputs=[_STEP], guards=guards, sight=sight
    )
    removes = move(f"{name}.remove", "Remove", on=Clock, by=By.GM, guards=guards, sight=sight)
    return Handling(
        starts(start),
        replace(ticks(_tick), search_label="Tick a clock"),
        replace(
            removes(_remove),
            search_label="Remove a clock",
            caution="Remove this from the campaign?",
        ),
    )


OPEN = _handling("clock", "New clock or counter", secret=False)
SECRET = _handling("secret-clock", "New secret clock or counter", secret=True)


@move(
    "clock.show",
    "Show",
    on=Clock,
    by=By.GM,
    guards=[_must_be(secret=True)],
    caution="Show this to everyone, with its description?",
    search_label="Show a clock",
)
def show(play: Play, clock: Clock) -> None:
    play.title = f"shows {clock.name}"
    play.set(clock, f"{clock.name}: {clock.reading}", is_secret=False)


MOVES = (*OPEN, *SECRET, show)
