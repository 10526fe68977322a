"""The head of a sheet, which the party list repeats, and the numbers in it."""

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
    """Who a character is, and how they are doing."""

    character: Character
    played_by: str
    shows_hp: bool
    max_hp: Derived
    defences: Mapping[str, Derived]
    stats: list[Stat]
    badges: list[str]
    conditions: list[Condition]
    fields: dict[str, Field]  # The editable fields. It is empty for someone who may only look.

    @classmethod
    def of(cls, scene: Scene, sheet: Sheet, viewer: Player) -> "Vitals":
        character = sheet.character
        names = {player.key: player.name for player in scene.players}
        own_stats = {stat.id for stat in scene.rules.ruleset.stats}
        players = [names.get(seat, "no player") for seat in scene.seats_of(character)]
        return cls(
            character=character,
            played_by=" and ".join(players),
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
        choices = {"amount": 1, "plain": True}
        return Offer(health.hurt, self.character, choices=choices, repeats=True)

    @property
    def more_hp(self) -> Offer:
        return Offer(health.heal, self.character, choices={"amount": 1}, repeats=True)


@dataclass(frozen=True)
class Figure:
    """A number at the head of a sheet, and where it comes from."""

    label: str
    value: int
    sources: Mapping[str, Collection[str]]  # The fields that make it, by their record's key.
    working: Derived | None = None  # The sum, if it is derived.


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
