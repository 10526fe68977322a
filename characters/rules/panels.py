"""The panels that every sheet has, and the card for a background, feat or template."""

from dataclasses import replace

from characters.rules.derived import Derived, Modifier
from characters.rules.moves import kit
from characters.rules.rows import Condition, Item, Skill, Training
from characters.rules.scene import Scene
from characters.rules.sheet import Row, Sheet
from sessions.engine.calendar import moment
from sessions.engine.panels import Card, Offer, Panel

MOST_ARMOUR = 3


def armour(sheet: Sheet) -> Derived:
    worn = (Modifier(item.name, item.armour, item.key) for item in sheet.all(Item) if item.quantity)
    return Derived().plus(worn).at_most(MOST_ARMOUR)


def gear(scene: Scene, sheet: Sheet) -> Panel:
    return Panel(
        id="gear",
        title="Gear",
        empty="Empty pockets.",
        cards=[_item_card(item) for item in sheet.all(Item)],
        offers=[
            Offer(kit.add_item, sheet.character, asks=True),
            Offer(kit.strike_unarmed, sheet.character, asks=True),
        ],
    )


def conditions(scene: Scene, sheet: Sheet) -> Panel:
    return Panel(
        id="conditions",
        title="Conditions",
        cards=[_condition_card(condition) for condition in sheet.all(Condition)],
        offers=[Offer(kit.add_condition, sheet.character, asks=True)],
    )


def card(row: Row, *, note: str = "") -> Card:
    return Card(record=row, title=row.name, note=note, text=row.text, origin=row.origin)


def training_card(sheet: Sheet, row: Training) -> Card:
    return card(row, note=row.summary(sheet.all(Skill)))


def _condition_card(condition: Condition) -> Card:
    note = f"Until {moment(condition.ends_at)}" if condition.ends_at else ""
    return replace(
        card(condition, note=note), more=[Offer(kit.time_condition, condition, asks=True)]
    )


def _item_card(item: Item) -> Card:
    return Card(
        record=item,
        title=item.name,
        tag="" if item.quantity == 1 else f"× {item.quantity}",
        note=item.traits,
        text=item.text,
        origin=item.origin,
        offers=[Offer(kit.attack, item, asks=True)],
    )
