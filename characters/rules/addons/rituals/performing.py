"""Learning a ritual, performing it, and paying the spirit."""

from collections.abc import Sequence
from typing import Any

from characters.rules.addons.rituals.initiation import is_initiate
from characters.rules.addons.rituals.ritual import RITUALS, Ritual
from characters.rules.attacks import MODIFIER
from characters.rules.basics.edits import others
from characters.rules.basics.roster import is_a_person
from characters.rules.catalogue import Catalogue, give
from characters.rules.combat.aiming import can_act, hindrance
from characters.rules.conditions import conditions_with, give_condition, pass_time
from characters.rules.modifiers import Derived, Modifier
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.shared.attempts import CLEAN, carries, make_attempt
from characters.rules.sheet import Character
from sessions.engine.calendar import HOUR, span
from sessions.engine.inputs import Choice, Choices, Flag, Input, Number, Option, filled
from sessions.engine.moves import By, move
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import FAILURE, Tone
from sessions.engine.text.wording import counted

WORKING, PRICE = "ritual", "spirit-price"
PRICES = Catalogue.load(Condition(effect=PRICE), "characters.rules.addons.rituals", "prices.toml")

_SACRIFICE = Choice(
    "sacrifice",
    "Sacrifice",
    options=[Option("0", "None"), Option("1", "Some: +1"), Option("2", "Very dear: +2")],
    initial="0",
    spread=True,
)
_STRANGERS = Number("strangers", "Other magicians", least=0, most=9999, initial=0, required=False)


def _learning(scene: Scene, character: Character) -> Sequence[Input]:
    sheet = scene.sheet_of(character)
    own_path_first = sorted(
        RITUALS.rows_in(scene), key=lambda row: not is_initiate(sheet, row.cult)
    )
    picker = Catalogue(RITUALS.blank, own_path_first).picker(
        scene, "ritual", "Ritual", owner=sheet.key, note=lambda row: f"{row.text} {row.outline}"
    )
    return filled([picker], {"ritual_opens_way": True})


@move("rituals.learn", "Learn a ritual", on=Character, inputs=_learning, guards=[is_a_person])
def learn(play: Play, character: Character, **choices: Any) -> None:
    play.title = "learns a ritual"
    give(play, RITUALS.checked(play.scene, choices, "ritual", character.key))


def _asked(scene: Scene, ritual: Ritual) -> Sequence[Input]:
    sheet = scene.sheet_of(ritual)
    able = [
        each for each in others(scene, ritual) if not hindrance(scene, scene.sheets[each.value])
    ]
    helpers = Choice("helpers", "Helpers", options=able, most=len(able), required=False)
    tools = [
        Flag(field, f"{label}: I have {tool.label}", initial=carries(sheet, tool.words))
        for field, label, tool in ritual.steps
    ]
    return [
        Flag("talent", "I have the talent", initial=is_initiate(sheet, ritual.cult)),
        *tools,
        *([_SACRIFICE] if ritual.spirit else []),
        MODIFIER,
        # Last, so that the time which they come to is shown right beneath them.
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
    on=Ritual,
    inputs=_asked,
    guards=[can_act],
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
    bonus = Derived().plus([sacrifice, Modifier("", choices["modifier"])])
    verdict, working = make_attempt(play.dice, bonus, talent=talent, time=time, tools=tools)
    play.report(verdict, f"{working}: {verdict.outcome.id}")
    if time:
        pass_time(play, ritual.minutes(_magicians(choices)))
    # The time that it took may have been the end of the magician.
    magician = play.scene.sheets.get(ritual.owner or "")
    if verdict.outcome != FAILURE and magician and not magician.character.retired:
        _take_effect(play, ritual, magician.character, is_clean=verdict.outcome == CLEAN)


def _take_effect(play: Play, ritual: Ritual, magician: Character, *, is_clean: bool) -> None:
    play.say(ritual.text or "It works")
    if ritual.hours:
        lasting = Condition(
            name=ritual.name, text=ritual.text, origin=ritual.origin, effect=WORKING
        )
        for earlier in conditions_with(play.scene.sheet_of(magician), WORKING):
            if earlier.name == lasting.name:
                play.remove(earlier, "")
        give_condition(play, magician.key, lasting, minutes=ritual.hours * HOUR)
    if ritual.spirit and not is_clean:
        play.say(f"There is a price to pay to {ritual.spirit}. Waiting for the GM", Tone.OPEN)
        play.ask(f"What is the price that {magician.name} owes {ritual.spirit}?", demand, magician)


@move(
    "rituals.price",
    "Name the price",
    on=Character,
    by=By.ANSWER,
    inputs=lambda scene, character: [PRICES.picker(scene, "price", "Price")],
    search_label="Ritual",
)
def demand(play: Play, character: Character, **choices: Any) -> None:
    play.title = "hears the spirit's price"
    give_condition(play, character.key, PRICES.checked(play.scene, choices, "price", character.key))


MOVES = (learn, perform, demand)
