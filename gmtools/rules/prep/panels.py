"""The GM's prep, and the notes that the players have been shown."""

from dataclasses import replace

from characters.rules.basics import fight_panel as fights
from characters.rules.scene import Scene
from gmtools.rules.prep import notes as note_moves
from gmtools.rules.prep.records import Note, RandomTable, sorted_by_name
from gmtools.rules.prep.tables import delete, outline_of, roll_in_secret, roll_in_the_open
from sessions.engine.audience import Player
from sessions.engine.panels import Card, Offer, Panel
from sessions.engine.rolls import Tone

_CHAPTER = "prep"


def table_card(table: RandomTable) -> Card:
    return Card(
        record=table,
        title=table.name,
        note=outline_of(table.text).summary,
        offers=[Offer(roll_in_secret, table), Offer(roll_in_the_open, table)],
        more=[Offer(delete, table)],
    )


def tables(scene: Scene, gm: Player) -> Panel:
    """It has a template of its own, since each card links to a page."""
    return Panel(
        id="tables",
        title="Random tables",
        empty="Paste one from a blog, or upload a spreadsheet. Players never see it whole.",
        cards=[table_card(table) for table in sorted_by_name(scene, RandomTable)],
    )


def notes(scene: Scene, gm: Player) -> Panel:
    def card(note: Note) -> Card:
        offers = [
            Offer(note_moves.show, note),
            Offer(note_moves.hide, note),
            Offer(note_moves.edit, note, asks=True),
            Offer(note_moves.delete, note),
        ]
        tag = "Shown" if note.shown else ""
        return Card(
            record=note, title=note.name, text=note.text, tag=tag, tone=Tone.OPEN, offers=offers
        )

    return Panel(
        id="notes",
        title="Notes",
        chapter=_CHAPTER,
        empty="Plans, clues and letters. Players see a note only while you show it.",
        cards=[card(note) for note in sorted_by_name(scene, Note)],
        offers=[Offer(note_moves.write, scene.table, asks=True)],
    )


def bestiary(scene: Scene, gm: Player) -> Panel:
    return replace(fights.bestiary(scene), chapter=_CHAPTER)


def handouts(scene: Scene, player: Player) -> Panel:
    return Panel(
        id="handouts",
        title="From the GM",
        chapter=_CHAPTER,
        empty="Write a note under Prep, and show it to put it here."
        if player.is_gm
        else "Notes that the GM shows will be here.",
        cards=[
            Card(
                record=note, title=note.name, text=note.text, offers=[Offer(note_moves.hide, note)]
            )
            for note in sorted_by_name(scene, Note)
            if note.shown
        ],
    )
