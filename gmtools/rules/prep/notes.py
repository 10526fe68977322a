"""Writing notes, and showing them to the players."""

from collections.abc import Sequence

from msgspec import to_builtins

from characters.rules.scene import Play, Scene
from gmtools.rules.prep.records import Note, sorted_by_name
from sessions.engine.audience import GM_ONLY, Sight
from sessions.engine.inputs import Input, Text, filled, from_record
from sessions.engine.moves import By, move
from sessions.engine.records import Table

MOST_NOTES = 200

_INPUTS = (
    Text("name", "Title", private=True),
    Text("text", "Note", longest=10_000, lines=8, private=True),
)


def _has_room(scene: Scene, table: Table) -> str | None:
    is_full = len(sorted_by_name(scene, Note)) >= MOST_NOTES
    return f"A campaign holds {MOST_NOTES} notes. Delete one first." if is_full else None


@move(
    "notes.write",
    "Write a note",
    by=By.GM,
    inputs=_INPUTS,
    guards=[_has_room],
    sight=Sight.GM,
    button="Save",
    search_label="Notes",
)
def write(play: Play, table: Table, *, name: str, text: str) -> None:
    play.title = "writes a note"
    play.create(Note(name=name, text=text), f"{name} is in the notes")


def _as_it_stands(scene: Scene, note: Note) -> Sequence[Input]:
    return from_record(filled(_INPUTS, to_builtins(note)))


@move(
    "notes.edit",
    "Edit",
    on=Note,
    by=By.GM,
    inputs=_as_it_stands,
    sight=Sight.GM,
    button="Save",
    search_label="Notes",
)
def edit(play: Play, note: Note, *, name: str, text: str) -> None:
    play.title = "edits a note"
    play.set(note, f"{name} is rewritten", to=GM_ONLY, name=name, text=text)


def _is_hidden(scene: Scene, note: Note) -> str | None:
    return "The players can read that already." if note.shown else None


@move(
    "notes.show", "Show the players", on=Note, by=By.GM, guards=[_is_hidden], search_label="Notes"
)
def show(play: Play, note: Note) -> None:
    """The text stays out of the log, where it could never be hidden again."""
    play.title = "shows a note"
    play.set(note, f"{note.name} is under Handouts", shown=True)


def _is_shown(scene: Scene, note: Note) -> str | None:
    return None if note.shown else "That is hidden already."


@move("notes.hide", "Hide again", on=Note, by=By.GM, guards=[_is_shown], search_label="Notes")
def hide(play: Play, note: Note) -> None:
    play.title = "puts a note away"
    play.set(note, f"{note.name} is hidden", shown=False)


@move(
    "notes.delete",
    "Delete",
    on=Note,
    by=By.GM,
    sight=Sight.GM,
    caution="Delete this note?",
    search_label="Notes",
)
def delete(play: Play, note: Note) -> None:
    play.title = "deletes a note"
    play.remove(note, f"{note.name} is gone", to=GM_ONLY)


MOVES = (write, edit, show, hide, delete)
