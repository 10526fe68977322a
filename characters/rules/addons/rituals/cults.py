"""Cults: joining one, and the talent for rituals and mind-speech that its initiates have."""

from dataclasses import replace as with_changes
from typing import Any

from msgspec.structs import replace

from characters.rules.basics.roster import must_be_a_person
from characters.rules.catalogue import Catalogue, give
from characters.rules.rows import Trait
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.audience import Audience
from sessions.engine.inputs import Choice, Input, Option, Text
from sessions.engine.moves import By, move
from sessions.engine.rolls import Tone
from sessions.engine.text import same_name

INITIATE = "initiate"
NOVICE = "novice"

_PRINTED = Catalogue.load(Trait(group=INITIATE), __package__, "cults.toml")
# Stored homebrew finds the list by this id.
CULTS = with_changes(_PRINTED, id="rules.cults")

_SOMEONE_ELSE = Option("gm", "A spirit or a stranger", "The GM answers for them.")


def is_initiate(sheet: Sheet, cult: str) -> bool:
    return any(same_name(each.name, cult) for each in sheet.marked(Trait, INITIATE))


def sensed_by(scene: Scene, sheet: Sheet) -> list[Sheet]:
    """Return the other initiates in the party, whom an initiate can sense."""
    return [each for each in scene.party if each.key != sheet.key and each.marked(Trait, INITIATE)]


@move("rituals.join", "Join a cult", inputs=CULTS.form("cult", "Cult"), guards=[must_be_a_person])
def join(play: Play, character: Character, **choices: Any) -> None:
    cult = CULTS.checked(play.scene, choices, "cult", character.key)
    novice = replace(cult, group=NOVICE)
    novice.check(play.scene)
    play.title = f"joins {cult.name}"
    play.say("A novice, until the GM says that the inner mysteries are open", Tone.OPEN)
    give(play, novice, quietly=True)


def _must_be_a_novice(scene: Scene, cult: Trait) -> str | None:
    return None if cult.group == NOVICE else "Only a novice can be initiated."


@move("rituals.initiate", "Initiate", by=By.GM, guards=[_must_be_a_novice])
def initiate(play: Play, cult: Trait) -> None:
    initiated = replace(cult, group=INITIATE)
    initiated.check(play.scene)
    play.title = "is initiated, and has a ritual talent"
    play.remove(cult, "")
    give(play, initiated)


def _must_be_initiated(scene: Scene, cult: Trait) -> str | None:
    return None if cult.group == INITIATE else "Only an initiate can speak mind to mind."


def _speak_inputs(scene: Scene, cult: Trait) -> list[Input]:
    minds = [Option(each.key, each.name) for each in sensed_by(scene, scene.sheet_of(cult))]
    return [
        Choice("hearer", "To", options=[*minds, _SOMEONE_ELSE], private=True),
        Text("words", "Words", longest=300, private=True),
    ]


@move("rituals.speak", "Speak mind to mind", inputs=_speak_inputs, guards=[_must_be_initiated])
def speak(play: Play, cult: Trait, *, hearer: str, words: str) -> None:
    scene = play.scene
    other = scene.sheets.get(hearer)
    seats = (*scene.seats_of(cult), *(scene.seats_of(other.character) if other else ()))
    name = other.name if other else _SOMEONE_ELSE.label.lower()
    play.title = "speaks mind to mind"
    play.say(f"To {name}: “{words}”", to=Audience(seats=tuple(dict.fromkeys(seats))))
