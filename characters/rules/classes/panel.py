"""A character's classes and their abilities, on the sheet."""

from collections.abc import Iterator

from characters.rules.basics.panels import card
from characters.rules.classes import advancing
from characters.rules.creation import classes
from characters.rules.creation.class_list import DELTA
from characters.rules.rows import CLASS, Trait
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.panels import Card, Offer, Panel


def class_panel(scene: Scene, sheet: Sheet) -> Panel:
    """List each class that has templates, with its abilities. A game shows a plain one itself."""
    rows = sheet.marked(Trait, CLASS)
    shown = [row for row in rows if classes.has_a_card(sheet, row)]
    held = sum(len(classes.templates_in(sheet, row.slug)) for row in shown)
    is_owed = held < sheet.character.level and advancing.open_to(scene, sheet)
    label = "" if rows else "Take up a class"
    take = Offer(advancing.add_template, sheet.character, label, asks=True)
    return Panel(
        id="class",
        title="Classes" if shown[1:] else "Class",
        cards=[each for row in shown for each in _cards(sheet, row)],
        offers=[take] if is_owed else [],
    )


def _cards(sheet: Sheet, row: Trait) -> Iterator[Card]:
    more = [
        Offer(advancing.add_template, sheet.character, asks=True),
        Offer(advancing.earn, row, asks=True),
        Offer(advancing.update, row),
        Offer(advancing.drop_template, row),
        *(classes.class_offers(sheet) if row == classes.class_row(sheet) else ()),
    ]
    letters = classes.letters_held(sheet, row.slug)
    note = letters and f"Template{'s' if letters[1:] else ''} {', '.join(letters)}"
    yield card(row, icon="graduation-cap", note=note, more=more)
    for each in classes.abilities_in(sheet, row.slug):
        source = f"{row.name} {each.slug}" + (", earned by a deed" if each.slug == DELTA else "")
        yield card(each, icon="sparkle", note=source)
