"""The check number on the sheet, with a button for each die that a check can take."""

from dataclasses import replace

from characters.rules.addons.check_numbers.checks import (
    KNACK,
    add_knack,
    check,
    check_number,
    speciality,
)
from characters.rules.basics.panels import card
from characters.rules.creation.classes import class_of, class_offers
from characters.rules.rows import Trait
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.panels import Card, Offer, Panel
from sessions.engine.records import Record


def checks(scene: Scene, sheet: Sheet) -> Panel:
    panel = Panel(id="check-number", title="Checks", offers=class_offers(sheet))
    if not (chosen := class_of(sheet)):
        return panel
    number = Card(
        record=Record(key="check-number"),
        title=chosen.title(),
        tag=f"{check_number(chosen, sheet.character.level)} or more",
        offers=_offers(scene, sheet),
    )
    knacks = sheet.marked(Trait, KNACK)
    cards = [replace(card(each), offers=_offers(scene, sheet, each.key)) for each in knacks]
    more = [Offer(add_knack, sheet.character, asks=True)]
    if len(knacks) > 1:
        more.append(Offer(check, sheet.character, "Check with two knacks", asks=True))
    return replace(panel, cards=[number, *cards], offers=[*more, *panel.offers])


def _offers(scene: Scene, sheet: Sheet, *knack: str) -> list[Offer]:
    def offer(name: str, *edges: str) -> Offer:
        label = f"{name} +{len(edges)}d" if edges else name
        return Offer(check, sheet.character, label, choices={"edges": list(edges)} if edges else {})

    own = speciality(scene, sheet)
    return [offer("Check", *knack), *([offer(own, "class", *knack)] if own else [])]
