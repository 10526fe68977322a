"""The head of a sheet, which the party list repeats: who they are and how they are doing."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from characters.rules.basics import edits, health
from characters.rules.modifiers import Derived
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
    shows_hp: bool
    max_hp: Derived
    defences: Mapping[str, Derived]
    stats: list[Stat]
    badges: list[str]
    conditions: list[Condition]
    fields: dict[str, Field]

    @classmethod
    def of(cls, scene: Scene, sheet: Sheet, viewer: Player) -> "Vitals":
        character = sheet.character
        names = {player.key: player.name for player in scene.players}
        own_stats = {stat.id for stat in scene.rules.ruleset.stats}
        return cls(
            character=character,
            played_by=" and ".join(
                names.get(seat, "no player") for seat in scene.seats_of(character)
            ),
            shows_hp=scene.rules.shows_hp,
            max_hp=scene.max_hp(sheet),
            defences=scene.rules.ruleset.defences(scene, sheet),
            stats=[stat for stat in sheet.all(Stat) if stat.id in own_stats],
            badges=[row.badge for row in sheet.rows if row.badge],
            conditions=sheet.all(Condition),
            fields=fields_of(Offer(edits.edit, character), scene, viewer)
            | fields_of(Offer(edits.set_max_hp, character), scene, viewer),
        )

    @property
    def less_hp(self) -> Offer:
        return Offer(
            health.hurt, self.character, choices={"amount": 1, "plain": True}, repeats=True
        )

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
    character, most = sheet.character, scene.max_hp(sheet)
    adds_hp = dict.fromkeys(most.sources, ("score", "hp")) | {sheet.key: ("extra_hp",)}
    defences = {
        label.casefold(): Figure(label, each.total, dict.fromkeys(each.sources, ()), each)
        for label, each in scene.rules.ruleset.defences(scene, sheet).items()
    }
    return defences | {
        "hp": Figure("HP", character.hp, {sheet.key: ["hp"]}),
        "max_hp": Figure("Max HP", most.total, adds_hp, most),
        "level": Figure("Level", character.level, {sheet.key: ["level"]}),
        "money": Figure("Money", character.money, {sheet.key: ["money"]}),
    }
