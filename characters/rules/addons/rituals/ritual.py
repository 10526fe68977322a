"""A ritual: its steps and tools, learning and performing it, and the spirit's price."""

from typing import Any, NamedTuple

from characters.rules.acting.using import on_use, use_inputs, why_not_use
from characters.rules.addons.rituals.cults import is_initiate
from characters.rules.attacks import MODIFIER
from characters.rules.basics.gear import other_people
from characters.rules.basics.roster import must_be_a_person
from characters.rules.catalogue import Catalogue, give
from characters.rules.combat.aiming import hindrance, why_not_act
from characters.rules.conditions import conditions_with, give_condition, pass_time
from characters.rules.modifiers import ANY_ROLL, Modifier, Sum
from characters.rules.rows import Condition, require_unique_name
from characters.rules.scene import Play, Scene
from characters.rules.shared.rolls import CLEAN, carries, roll_attempt
from characters.rules.sheet import NAME, Character, Row, description
from sessions.engine.calendar import DAY, HOUR, span
from sessions.engine.inputs import Choice, Choices, Flag, Input, Number, Option, Text, with_initial
from sessions.engine.moves import By, move
from sessions.engine.records import Topic
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import FAILURE, Tone
from sessions.engine.text import counted

WORKING, PRICE = "ritual", "spirit-price"  # The effects of a ritual, and of a spirit's price.
PRICES = Catalogue.load(Condition(effect=PRICE), __package__, "prices.toml")
_SACRIFICE = Choice(
    "sacrifice",
    "Sacrifice",
    options=[Option("0", "None"), Option("1", "Some: +1"), Option("2", "Very dear: +2")],
    initial="0",
    spread=True,
)
_STRANGERS = Number("strangers", "Other magicians", least=0, most=9999, initial=0, required=False)


class Tool(NamedTuple):
    """What a step needs. Any item with one of the `words` in its name will do."""

    label: str
    words: tuple[str, ...]


class RitualStep(NamedTuple):
    field: str  # The `Ritual` field that says whether a ritual has this step.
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
    """A ritual that a character knows, with a flag for each step that it takes."""

    kind = "ritual"
    topic = Topic.ADVANCES
    cult: str = ""  # The cult whose initiates have the talent for it.
    spirit: str = ""  # The spirit that it calls on, if any, who may ask a price.
    hours: int = 0  # How long its effect lasts.
    guards_space: bool = False
    guards_magician: bool = False
    opens_way: bool = False
    fixes_terms: bool = False
    closes_way: bool = False
    purifies_magician: bool = False
    purifies_space: bool = False

    def inputs(self, scene: Scene) -> list[Input]:
        return [
            NAME,
            description("What it does"),
            *(Flag(step.field, step.label) for step in STEPS),
            Text("cult", "Cult", required=False, hint="Its initiates have the talent for this."),
            Text("spirit", "Spirit", required=False, hint="Leave it empty for a mindless power."),
            Number("hours", "Hours that it lasts", least=0, most=9999, hint="0 if done at once."),
        ]

    def check(self, scene: Scene) -> None:
        require_unique_name(self, scene)
        if not self.steps:
            raise Refusal("A ritual needs at least one step.", field=STEPS[0].field)

    @property
    def steps(self) -> list[RitualStep]:
        return [step for step in STEPS if getattr(self, step.field)]

    def minutes(self, magicians: int = 1) -> int:
        """Return how long it takes: longer with each step past two, and less with helpers."""
        doublings = magicians.bit_length() - 1
        return max(1, 10 - doublings) << max(0, len(self.steps) - 2)

    @property
    def outline(self) -> str:
        steps = ", ".join(step.label.lower() for step in self.steps).capitalize()
        spirit = self.spirit and f"calls on {self.spirit}"
        return " · ".join(filter(None, [self.cult, steps, spirit]))


RITUALS = Catalogue.load(Ritual(), __package__, "rituals.toml")


def _learn_inputs(scene: Scene, character: Character) -> list[Input]:
    sheet = scene.sheet_of(character)
    own_cult_first = sorted(RITUALS.rows_in(scene), key=lambda it: not is_initiate(sheet, it.cult))
    picker = Catalogue(RITUALS.blank, own_cult_first).picker(
        scene, "ritual", "Ritual", owner=sheet.key, note=lambda row: f"{row.text} {row.outline}"
    )
    return with_initial([picker], {"ritual_opens_way": True})


@move("rituals.learn", "Learn a ritual", inputs=_learn_inputs, guards=[must_be_a_person])
def learn(play: Play, character: Character, **choices: Any) -> None:
    given = give(play, RITUALS.checked(play.scene, choices, "ritual", character.key))
    play.title = f"learns {given.name}"


def _perform_inputs(scene: Scene, ritual: Ritual) -> list[Input]:
    sheet = scene.sheet_of(ritual)
    others = other_people(scene, ritual)
    able = [each for each in others if not hindrance(scene, scene.sheets[each.value])]
    helpers = Choice("helpers", "Helpers", options=able, most=len(able), required=False)
    tools = [
        Flag(field, f"{label}: I have {tool.label}", initial=carries(sheet, tool.words))
        for field, label, tool in ritual.steps
    ]
    return [
        Flag("talent", "I have the talent", initial=is_initiate(sheet, ritual.cult)),
        *tools,
        *use_inputs(scene, ritual),
        *([_SACRIFICE] if ritual.spirit else []),
        MODIFIER,
        # These come last, so that the duration that they give is shown right beneath them.
        Flag("time", "I take the full time", initial=not scene.fight),
        *([helpers] if able else []),
        _STRANGERS,
    ]


def _magicians(choices: Choices) -> int:
    return 1 + len(choices.get("helpers", ())) + int(choices["strangers"])


def _duration(scene: Scene, ritual: Ritual, choices: Choices) -> str:
    magicians = _magicians(choices)
    takes = span(ritual.minutes(magicians))
    group = f"{counted(len(ritual.steps), 'step')}, {counted(magicians, 'magician')}"
    return f"{group}: {takes}" if choices["time"] else f"{group}: rushed, instead of {takes}"


@move(
    "rituals.perform",
    "Perform",
    inputs=_perform_inputs,
    guards=[why_not_act, why_not_use],
    sight=None,
    tally=_duration,
    search_label="Ritual",
)
def perform(play: Play, ritual: Ritual, *, talent: bool, **choices: Any) -> None:
    time, tools = choices["time"], all(choices[step.field] for step in ritual.steps)
    if time and play.scene.fight:
        raise Refusal("A fight leaves no time. Rush it, or wait.", field="time")
    play.title = f"performs {ritual.name}"
    play.say(_duration(play.scene, ritual, choices))
    sacrifice = Modifier("sacrifice", int(choices.get("sacrifice", 0)))
    bonus = Sum().plus([sacrifice, Modifier("", choices["modifier"])])
    sheet = play.scene.sheet_of(ritual)
    verdict = roll_attempt(play, sheet, ANY_ROLL, bonus, talent=talent, time=time, tools=tools)
    if time:
        pass_time(play, ritual.minutes(_magicians(choices)))
    # The magician may have died or left while the time passed.
    magician = play.scene.sheets.get(ritual.owner or "")
    if verdict.outcome != FAILURE and magician and not magician.character.retired:
        _take_effect(play, ritual, magician.character, is_clean=verdict.outcome == CLEAN)
        on_use(play, ritual, choices)


def _take_effect(play: Play, ritual: Ritual, magician: Character, *, is_clean: bool) -> None:
    play.say(ritual.text or "It works")
    if ritual.hours:
        effect = Condition(name=ritual.name, text=ritual.text, origin=ritual.origin, effect=WORKING)
        for earlier in conditions_with(play.scene.sheet_of(magician), WORKING):
            if earlier.name == effect.name:
                play.remove(earlier, "")
        give_condition(play, magician.key, effect, minutes=ritual.hours * HOUR)
    if ritual.spirit and not is_clean:
        play.say(f"There is a price to pay to {ritual.spirit}. Waiting for the GM", Tone.OPEN)
        question = f"What is the price that {magician.name} owes {ritual.spirit}?"
        play.ask(question, name_price, magician)


@move(
    "rituals.price",
    "Name the price",
    by=By.ANSWER,
    inputs=lambda scene, character: [PRICES.picker(scene, "price", "Price")],
    search_label="Ritual",
)
def name_price(play: Play, character: Character, **choices: Any) -> None:
    play.title = "hears the spirit's price"
    price = PRICES.checked(play.scene, choices, "price", character.key)
    give_condition(play, character.key, price, minutes=price.amount * DAY or None)
