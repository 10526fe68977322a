"""Progress clocks and counters, which may be open or secret."""

from functools import partial
from typing import Any, NamedTuple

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
    """A progress clock, or a plain counter."""

    kind = "clock"
    is_fixed = True  # Its own move removes it, and keeps a secret one secret.
    count: int = 0
    segments: int = 0  # A counter has none.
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

    def inputs(self, scene: Scene) -> list[Input]:
        count = Number("count", "Stands at", least=0, most=self.most)
        return [NAME, count, *([SEGMENTS] if self.segments else []), description()]

    def check(self, scene: Scene) -> None:
        if self.count > self.most:
            raise Refusal(f"{self.name} cannot stand at {self.reading}.", field="segments")

    def loose_end(self, scene: Scene) -> str | None:
        is_running = self.segments and not (self.is_secret or self.is_full)
        return f"{self.name} stands at {self.reading}" if is_running else None


class ClockMoves(NamedTuple):
    """The moves for clocks. Open and secret clocks each have a set, logged to match."""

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


def _must_be(*, secret: bool) -> Guard:
    state = "has been shown" if secret else "is secret"
    return lambda scene, clock: None if clock.is_secret == secret else f"{clock.name} {state}."


def _clock_moves(prefix: str, label: str, *, secret: bool) -> ClockMoves:
    gm_move = partial(move, by=By.GM, sight=Sight.GM if secret else Sight.EVERYONE)
    clock_move = partial(gm_move, on=Clock, guards=[_must_be(secret=secret)])
    caution = "Remove this from the campaign?"

    @gm_move(f"{prefix}.start", label, inputs=[NAME, _SHAPE], button="Start it")
    def start(play: Play, table: Table, *, shape: str, **fields: Any) -> None:
        if len(play.scene.every(Clock)) >= MOST_CLOCKS:
            raise Refusal(f"A campaign holds {MOST_CLOCKS} clocks and counters. Remove one first.")
        clock = Clock(is_secret=secret, **fields)
        play.title = f"starts a {'clock' if clock.segments else 'counter'}: {clock.name}"
        play.create(clock, f"{clock.name}: {clock.reading}")

    @clock_move(f"{prefix}.tick", "Tick", inputs=[_STEP], search_label="Tick a clock")
    def tick(play: Play, clock: Clock, *, step: int) -> None:
        play.title = f"{'advances' if step > 0 else 'turns back'} “{clock.name}”"
        ticked = play.add(clock, "count", step, label=clock.name, most=clock.most)
        if ticked == clock:
            further = "higher" if step > 0 else "lower"
            limit = f"{clock.name} is at {clock.reading}, and can go no {further}."
            raise Refusal(limit if step else "Give a number other than 0.", field="step")
        if ticked.is_full:
            play.say(f"{clock.name} is full", Tone.BAD)

    @clock_move(f"{prefix}.remove", "Remove", caution=caution, search_label="Remove a clock")
    def remove(play: Play, clock: Clock) -> None:
        play.title = f"removes {clock.name}"
        play.remove(clock, "")

    return ClockMoves(start, tick, remove)


OPEN = _clock_moves("clock", "New clock or counter", secret=False)
SECRET = _clock_moves("secret-clock", "New secret clock or counter", secret=True)


@move(
    "clock.show",
    "Show",
    by=By.GM,
    guards=[_must_be(secret=True)],
    caution="Show this to everyone, with its description?",
    search_label="Show a clock",
)
def show(play: Play, clock: Clock) -> None:
    play.title = f"shows {clock.name}"
    play.set(clock, f"{clock.name}: {clock.reading}", is_secret=False)
