"""The head of a sheet, which the party list repeats: who they are and how they are doing."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from characters.rules.derived import Derived
from characters.rules.moves import edits, health
from characters.rules.panels import armour
from characters.rules.rows import Condition, Stat
from characters.rules.scene import Scene
from characters.rules.sheet import Character, Sheet
from sessions.engine.audience import Player
from sessions.engine.panels import Field, Offer, fields_of


@dataclass(frozen=True)
class Vitals:
    """`fields` is empty for someone who may only look."""

    character: Character
    played_by: str
    max_hp: Derived
    armour: Derived
    stats: list[Stat]
    conditions: list[Condition]
    fields: dict[str, Field]

    @classmethod
    def of(cls, scene: Scene, sheet: Sheet, viewer: Player) -> "Vitals":
        character = sheet.character
        names = {player.key: player.name for player in scene.players}
        return cls(
            character=character,
            played_by=names.get(character.seat, "no player"),
            max_hp=scene.max_hp(sheet),
            armour=armour(sheet),
            stats=sheet.all(Stat),
            conditions=sheet.all(Condition),
            fields=fields_of(Offer(edits.edit, character), scene, viewer)
            | fields_of(Offer(edits.set_max_hp, character), scene, viewer),
        )

    @property
    def less_hp(self) -> Offer:
        return Offer(health.hurt, self.character, choices={"amount": 1}, repeats=True)

    @property
    def more_hp(self) -> Offer:
        return Offer(health.heal, self.character, choices={"amount": 1}, repeats=True)


@dataclass(frozen=True)
class Figure:
    """One of those numbers, and the fields of each record that go to make it."""

    label: str
    value: int
    sources: Mapping[str, Collection[str]]
    working: Derived | None = None


def figures(scene: Scene, sheet: Sheet) -> dict[str, Figure]:
    character, most, worn = sheet.character, scene.max_hp(sheet), armour(sheet)
    adds_hp = dict.fromkeys(most.sources, ("score", "hp")) | {sheet.key: ("extra_hp",)}
    adds_armour = dict.fromkeys(worn.sources, ("armour", "quantity", "owner"))
    return {
        "hp": Figure("HP", character.hp, {sheet.key: ["hp"]}),
        "max_hp": Figure("Max HP", most.total, adds_hp, most),
        "level": Figure("Level", character.level, {sheet.key: ["level"]}),
        "money": Figure("Money", character.money, {sheet.key: ["money"]}),
        "armour": Figure("Armour", worn.total, adds_armour, worn),
    }
