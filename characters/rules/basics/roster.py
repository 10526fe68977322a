"""Who is in the party, and who plays each character. A character is retired, never deleted."""

from characters.rules.combat.turns import leave
from characters.rules.events import Reassigned, Retiring, emit
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Row
from characters.rules.vitality import regain_hp
from sessions.engine.inputs import Choice, Input, Option, from_record
from sessions.engine.moves import By, move
from sessions.engine.records import Table


def must_be_a_person(scene: Scene, record: Character | Row) -> str | None:
    """Guard a move whose result would be lost with a passing body."""
    sheet = scene.sheet_of(record)
    return None if sheet.is_person else f"{sheet.name} is only passing."


@move(
    "roster.retire",
    "Retire",
    guards=[must_be_a_person],
    caution="Retire this character? The sheet is kept.",
)
def retire(play: Play, character: Character) -> None:
    play.title = "retires"
    leave_the_party(play, character)


def leave_the_party(play: Play, character: Character) -> None:
    for record in play.scene.sheet_of(character).records:
        play.withdraw_prompts(record)
    emit(play, Retiring(character))
    leave(play, play.scene.sheet_of(character))
    play.set(character, "Leaves the party", retired=True)


def _retired_input(scene: Scene, table: Table) -> list[Input]:
    options = [Option(sheet.key, sheet.name) for sheet in scene.retired]
    return [Choice("character", "Character", options=options)]


@move("roster.reinstate", "Bring back", by=By.GM, inputs=_retired_input)
def reinstate(play: Play, table: Table, *, character: str) -> None:
    sheet = play.scene.sheets[character]
    play.title = f"brings {sheet.name} back"
    play.set(sheet.character, "Rejoins the party", retired=False, dead=False)
    if sheet.character.dead:
        regain_hp(play, sheet.character, 1)


def _seat_input(scene: Scene, character: Character) -> list[Input]:
    options = [Option(player.key, player.name) for player in scene.players]
    return from_record([Choice("seat", "Played by", options=options, initial=character.seat)])


@move("roster.reassign", "Change player", by=By.GM, inputs=_seat_input)
def reassign(play: Play, character: Character, *, seat: str) -> None:
    name = next(player.name for player in play.scene.players if player.key == seat)
    play.title = f"is handed to {name}"
    hand_to_seat(play, character, seat)


def hand_to_seat(play: Play, character: Character, seat: str) -> None:
    """Give a character to another seat, with any questions that wait for their player."""
    name = next((player.name for player in play.scene.players if player.key == seat), "nobody")
    play.set(character, f"Now played by {name}", seat=seat)
    theirs = {record.key for record in play.scene.sheet_of(character).records}
    for prompt in play.scene.prompts:
        if prompt.subject in theirs and prompt.seats:
            play.set(prompt, "", seats=(seat,))
    emit(play, Reassigned(character, seat))
