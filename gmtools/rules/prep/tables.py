"""Saving random tables, and rolling on them."""

from msgspec.structs import replace

from characters.rules.scene import Play, Scene
from gmtools.rules.prep.charts import MOST_TABLES, findings_on
from gmtools.rules.prep.reading.limits import MOST_BYTES
from gmtools.rules.prep.records import RandomTable, written
from gmtools.rules.prep.rolling import roll_on
from sessions.engine.audience import Sight
from sessions.engine.inputs import Text
from sessions.engine.moves import By, move
from sessions.engine.records import Table
from sessions.engine.refusals import Refusal

_FILED_AS = "Random tables"

NAME = Text("name", "Name", private=True)
TEXT = Text("text", "Rows", longest=MOST_BYTES, lines=12, logged=False)


def _vet(scene: Scene, table: RandomTable) -> None:
    table.check(scene)
    if faults := findings_on(scene, table).faults:
        raise Refusal(faults[0], field="text")


def _has_room(scene: Scene, table: Table) -> str | None:
    is_full = len(written(scene, RandomTable)) >= MOST_TABLES
    return f"A campaign holds {MOST_TABLES} tables. Delete one first." if is_full else None


@move(
    "tables.write",
    "Write a table",
    by=By.GM,
    inputs=[NAME, TEXT],
    guards=[_has_room],
    sight=Sight.GM,
    search_label=_FILED_AS,
)
def write(play: Play, table: Table, *, name: str, text: str) -> None:
    new = RandomTable(name=name, text=text)
    _vet(play.scene, new)
    play.title = "writes a table"
    play.create(new, f"{name} is ready to roll")


@move(
    "tables.edit",
    "Edit a table",
    on=RandomTable,
    by=By.GM,
    inputs=[NAME, TEXT],
    sight=Sight.GM,
    search_label=_FILED_AS,
)
def edit(play: Play, table: RandomTable, *, name: str, text: str) -> None:
    _vet(play.scene, replace(table, name=name, text=text))
    play.title = "edits a table"
    play.set(table, f"{name} is rewritten", name=name, text=text)


@move(
    "tables.delete",
    "Delete",
    on=RandomTable,
    by=By.GM,
    sight=Sight.GM,
    caution="Delete this table?",
    search_label=_FILED_AS,
)
def delete(play: Play, table: RandomTable) -> None:
    play.title = "deletes a table"
    play.remove(table, f"{table.name} is gone")


roll_in_secret = move(
    "tables.roll-in-secret",
    "Roll in secret",
    on=RandomTable,
    by=By.GM,
    sight=Sight.GM,
    search_label=_FILED_AS,
)(roll_on)
roll_in_the_open = move(
    "tables.roll-in-the-open", "Roll in the open", on=RandomTable, by=By.GM, search_label=_FILED_AS
)(roll_on)

MOVES = (write, edit, delete, roll_in_secret, roll_in_the_open)
