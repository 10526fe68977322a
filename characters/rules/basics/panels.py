"""The panels that every sheet has, and the cards that many games share."""

from dataclasses import replace

from characters.rules.basics import deaths, kit
from characters.rules.items import Item
from characters.rules.rows import Condition, Skill, Training
from characters.rules.scene import Scene
from characters.rules.sheet import Row, Sheet, Thing
from sessions.engine.moves import Move
from sessions.engine.panels import Card, Offer, Panel
from sessions.engine.records import Record
from sessions.engine.text.wording import signed

QUICK_MODIFIERS = {signed(by): {"modifier": by} for by in (-4, -3, -2, -1, 1, 2, 3, 4)}


def gear(scene: Scene, sheet: Sheet) -> Panel:
    return Panel(
        id="gear",
        title="Gear",
        empty="Empty pockets. Add gear as you buy or find it.",
        cards=[_item_card(scene, item) for item in sheet.all(Item)],
        offers=[
            Offer(kit.add_item, sheet.character, asks=True),
            Offer(kit.strike_unarmed, sheet.character, asks=True),
        ],
    )


def remains(scene: Scene, sheet: Sheet) -> Panel:
    """What the dead have left, for the living to take."""

    def left(record: Record, title: str, by: Sheet) -> Card:
        take = Offer(deaths.take, sheet.character, choices={"thing": record.key})
        return Card(record=record, title=title, note=f"Left by {by.name}", offers=[take])

    cards = []
    for fallen in deaths.the_fallen(scene) if not sheet.character.retired else ():
        cards += [left(thing, thing.name, fallen) for thing in fallen.all(Thing)]
        if money := fallen.character.money:
            cards.append(left(fallen.character, f"Money: {money:,}", fallen))
    return Panel(id="death", title="Left by the dead", is_shared=True, cards=cards)


def conditions(scene: Scene, sheet: Sheet) -> Panel:
    return Panel(
        id="conditions",
        title="Conditions",
        cards=[condition_card(condition) for condition in sheet.all(Condition)],
        offers=[Offer(kit.add_condition, sheet.character, asks=True)],
    )


def card(row: Row, *, note: str = "") -> Card:
    return Card(record=row, title=row.name, note=note, text=row.text, origin=row.origin)


def rollable(row: Row, roll: Move, figure: int) -> Card:
    """One tap rolls it. The move takes a `modifier`, which the card's drawer offers."""
    return replace(
        card(row),
        figure=figure,
        tap=Offer(roll, row),
        variants=QUICK_MODIFIERS,
        more=[Offer(roll, row, "Another modifier", asks=True)],
    )


def training_card(sheet: Sheet, row: Training) -> Card:
    return card(row, note=row.summary(sheet.all(Skill)))


def condition_card(condition: Condition) -> Card:
    note = condition.time_left[:1].upper() + condition.time_left[1:]
    return replace(
        card(condition, note=note), more=[Offer(kit.time_condition, condition, asks=True)]
    )


def _item_card(scene: Scene, item: Item) -> Card:
    return Card(
        record=item,
        title=item.name,
        tag="" if item.quantity == 1 else f"× {item.quantity}",
        note=item.traits(scene.rules.ruleset.weapon_kinds),
        text=item.text,
        origin=item.origin,
        offers=[Offer(kit.attack, item, asks=True)],
    )
