"""Tending those who are down, and what follows a death."""

from collections.abc import Sequence

from msgspec.structs import replace

from characters.rules.catalogue import need_room
from characters.rules.combat.aiming import can_act
from characters.rules.conditions import conditions_with
from characters.rules.events import Expired, pass_on
from characters.rules.rows import DOWN
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Nature, Sheet, Thing
from characters.rules.vitality import die, is_down
from sessions.engine.inputs import Choice, Input, Option
from sessions.engine.moves import By, move
from sessions.engine.panels import Offer


def _untended(scene: Scene, carer: Character) -> list[Sheet]:
    others = (sheet for sheet in scene.party if sheet.key != carer.key)
    return [sheet for sheet in others if any(down.ends_at for down in conditions_with(sheet, DOWN))]


def _patients(scene: Scene, carer: Character) -> Sequence[Input]:
    options = [Option(sheet.key, sheet.name) for sheet in _untended(scene, carer)]
    return [Choice("patient", "Whom", options=options)]


def _is_needed(scene: Scene, carer: Character) -> str | None:
    return None if _untended(scene, carer) else "Nobody needs tending."


@move("hp.tend", "Tend someone", on=Character, inputs=_patients, guards=[_is_needed, can_act])
def tend(play: Play, carer: Character, *, patient: str) -> None:
    sheet = play.scene.sheets[patient]
    play.title = f"tends {sheet.name}"
    for down in conditions_with(sheet, DOWN):
        play.set(down, "Out of danger", ends_at=None)


def tending(scene: Scene, carer: Character, patient: Sheet) -> list[Offer]:
    """One tap for this patient, if they need it."""
    if patient not in _untended(scene, carer):
        return []
    return [Offer(tend, carer, f"Tend {patient.name}", choices={"patient": patient.key})]


def on_expiry(play: Play, event: Expired) -> None:
    """The calendar cannot know who was tended in the story, so the GM has the last word."""
    down = event.condition
    if down.effect == DOWN and (sheet := play.scene.sheets.get(down.owner or "")):
        play.create(replace(down, ends_at=None), "Still down")
        question = f"{sheet.name} has lain untended for an hour. Is that the end?"
        play.ask(question, succumb, sheet.character, optional=True)


def _is_still_down(scene: Scene, character: Character) -> str | None:
    return None if is_down(scene.sheet_of(character)) else f"{character.name} has come round."


@move(
    "death.untended",
    "They die",
    on=Character,
    by=By.ANSWER,
    guards=[_is_still_down],
    search_label="Die",
)
def succumb(play: Play, character: Character) -> None:
    play.title = "is left too long"
    die(play, character)


@move("death", "Die", on=Character, caution="Is this character dead? The sheet is kept.")
def perish(play: Play, character: Character) -> None:
    play.title = "dies"
    die(play, character)


def the_fallen(scene: Scene) -> list[Sheet]:
    """The dead who still have something to leave."""
    dead = (sheet for sheet in scene.sheets.values() if sheet.character.dead)
    return [sheet for sheet in dead if sheet.all(Thing) or sheet.character.money]


def _remains(scene: Scene, heir: Character) -> Sequence[Input]:
    options = [
        Option(thing.key, thing.name) for each in the_fallen(scene) for thing in each.all(Thing)
    ]
    purses = (sheet for sheet in the_fallen(scene) if sheet.character.money)
    options += [Option(sheet.key, f"{sheet.name}'s money") for sheet in purses]
    return [Choice("thing", "What was left", options=options)]


def _can_inherit(scene: Scene, heir: Character) -> str | None:
    if heir.nature is not Nature.PERSON:
        return f"{heir.name} will not last long enough to keep it."
    return None if the_fallen(scene) else "The dead have left nothing."


@move(
    "death.take",
    "Take",
    on=Character,
    inputs=_remains,
    guards=[_can_inherit],
    search_label="Inherit",
)
def take(play: Play, heir: Character, *, thing: str) -> None:
    left = play.scene.find(thing)
    if isinstance(left, Thing):
        need_room(play.scene, heir.key)
        play.title = f"takes up {play.scene.sheet_of(left).name}'s {left.name}"
        pass_on(play, left, heir.key, f"{heir.name} now has {left.name}")
    elif isinstance(left, Character):
        play.title = f"takes {left.name}'s money"
        play.add(left, "money", -left.money)
        play.add(heir, "money", left.money, label="Money")


MOVES = (tend, succumb, perish, take)
