"""A ritual: its steps, their tools, and how long it takes."""

from collections.abc import Sequence
from typing import NamedTuple

from characters.rules.catalogue import Catalogue
from characters.rules.rows import refuse_twin
from characters.rules.scene import Scene
from characters.rules.sheet import NAME, Row, description
from sessions.engine.inputs import Flag, Input, Number, Text
from sessions.engine.records import Topic
from sessions.engine.refusals import Refusal


class Tool(NamedTuple):
    """Gear with one of these `words` in its name will do."""

    label: str
    words: tuple[str, ...]


class RitualStep(NamedTuple):
    field: str
    label: str
    tool: Tool


_SMOKE = Tool("candles, diagrams or smoke", ("candle", "chalk", "diagram", "incense"))
_OILS = Tool("oil or a potion for each", ("oil", "potion"))
_LINK = Tool("a connection to the recipient", ("connection", "hair", "blood", "relic"))
_SYMBOL = Tool("a symbol of what is to be done", ("symbol", "effigy", "token"))
_WEAPON = Tool("a symbolic weapon", ("symbolic", "wand", "athame"))

STEPS = (
    RitualStep("guards_space", "Guard the space", _SMOKE),
    RitualStep("guards_magician", "Guard the magician", _OILS),
    RitualStep("opens_way", "Open the way", _LINK),
    RitualStep("fixes_terms", "Fix the terms", _SYMBOL),
    RitualStep("closes_way", "Close the way", _WEAPON),
    RitualStep("purifies_magician", "Purify the magician", _OILS),
    RitualStep("purifies_space", "Purify the space", _SMOKE),
)


class Ritual(Row, frozen=True, kw_only=True):
    """It is on the path of a `cult`, may call on a `spirit`, and lasts so many `hours`."""

    kind = "ritual"
    topic = Topic.ADVANCES
    cult: str = ""
    spirit: str = ""
    hours: int = 0
    guards_space: bool = False
    guards_magician: bool = False
    opens_way: bool = False
    fixes_terms: bool = False
    closes_way: bool = False
    purifies_magician: bool = False
    purifies_space: bool = False

    def inputs(self, scene: Scene) -> Sequence[Input]:
        return [
            NAME,
            description("What it does"),
            *(Flag(step.field, step.label) for step in STEPS),
            Text("cult", "Cult", required=False, hint="Its initiates have the talent for this."),
            Text("spirit", "Spirit", required=False, hint="Leave it empty for a mindless power."),
            Number("hours", "Hours that it lasts", least=0, most=9999, hint="0 if done at once."),
        ]

    def check(self, scene: Scene) -> None:
        refuse_twin(self, scene)
        if not self.steps:
            raise Refusal("A ritual needs at least one step.", field=STEPS[0].field)

    @property
    def steps(self) -> list[RitualStep]:
        return [step for step in STEPS if getattr(self, step.field)]

    def minutes(self, magicians: int = 1) -> int:
        doublings = magicians.bit_length() - 1
        return max(1, 10 - doublings) << max(0, len(self.steps) - 2)

    @property
    def outline(self) -> str:
        steps = ", ".join(step.label.lower() for step in self.steps).capitalize()
        spirit = self.spirit and f"calls on {self.spirit}"
        return " · ".join(filter(None, [self.cult, steps, spirit]))


RITUALS = Catalogue.load(Ritual(), "characters.rules.addons.rituals", "rituals.toml")
