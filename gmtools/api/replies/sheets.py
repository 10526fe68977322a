"""A character: the head of their sheet, its panels, and its buttons."""

from collections.abc import Iterator
from typing import Any

from ninja import Field, Schema

from characters.pages import sheet_page
from characters.rules import sheet as rules
from characters.rules.basics import edits
from characters.rules.scene import Scene
from characters.vitals import Vitals
from sessions.engine import panels
from sessions.engine.audience import Player
from sessions.engine.panels import Offer

_BY_HAND = (edits.edit, edits.hand_over, edits.remove)


class Character(Schema):
    key: str
    name: str
    seat: str
    played_by: str
    level: int
    money: int
    hp: int | None = Field(description="Null, as is `max_hp`, in a ruleset that has none.")
    max_hp: int | None
    defences: dict[str, int]
    stats: dict[str, int]
    conditions: list[str]
    badges: list[str]
    retired: bool
    dead: bool

    @classmethod
    def of(cls, vitals: Vitals) -> "Character":
        return cls(**_head(vitals))


class Face(Schema):
    name: str
    note: str
    text: str
    is_up: bool


class Card(Schema):
    key: str
    kind: str = Field(description="Empty for a card that is only worked out from others.")
    title: str
    figure: int | None = Field(description="The number of a stat or a skill.")
    tag: str
    note: str
    text: str
    faces: list[Face] = Field(description="The sides of a thing that has two.")
    progress: tuple[int, int] | None = Field(description="So many filled, out of so many.")

    @staticmethod
    def resolve_key(card: panels.Card) -> str:
        return card.record.key

    @staticmethod
    def resolve_kind(card: panels.Card) -> str:
        return getattr(card.record, "kind", "")


class Panel(Schema):
    id: str
    title: str
    cards: list[Card]


class Sheet(Character):
    notes: str = Field(description="Empty for all but the character's player and the GM.")
    panels: list[Panel]

    @classmethod
    def read(cls, scene: Scene, sheet: rules.Sheet, reader: Player) -> "Sheet":
        page = sheet_page(scene, sheet, reader)
        shown = [panel for panel in page["panels"] if panel.cards]
        return cls(notes=page["notes"], panels=shown, **_head(page["vitals"]))


def offers_on(scene: Scene, sheet: rules.Sheet, player: Player) -> Iterator[Offer]:
    """What its page and its cards' drawers offer, but for prompts."""
    page = sheet_page(scene, sheet, player)
    for panel in page["panels"]:
        for card in panel.cards:
            yield from filter(None, (card.tap, *card.offers, *card.more))
        yield from panel.offers
    if melee := page["melee"]:
        yield from (*melee.onward, *melee.offers)
    yield from (*page["care"], *page["successors"], *page["fate"])
    yield from (Offer(move, sheet.character) for move in (edits.edit, edits.set_max_hp))
    for card in (card for panel in page["panels"] for card in panel.cards):
        if card.origin or card.figure is not None:
            yield from (Offer(move, card.record) for move in _BY_HAND)


def _head(vitals: Vitals) -> dict[str, Any]:
    character = vitals.character
    return {
        "key": character.key,
        "name": character.name,
        "seat": character.seat,
        "played_by": vitals.played_by,
        "level": character.level,
        "money": character.money,
        "hp": character.hp if vitals.shows_hp else None,
        "max_hp": vitals.max_hp.total if vitals.shows_hp else None,
        "defences": {label: defence.total for label, defence in vitals.defences.items()},
        "stats": {stat.name: stat.score for stat in vitals.stats},
        "conditions": [condition.name for condition in vitals.conditions],
        "badges": vitals.badges,
        "retired": character.retired,
        "dead": character.dead,
    }
