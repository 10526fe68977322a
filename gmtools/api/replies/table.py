"""The table at a glance: whose token it is, the party and the fight."""

from ninja import Field, Schema

from characters.rules.basics import fight_panel
from characters.rules.scene import Scene
from characters.vitals import Vitals
from gmtools.api.bearers import Bearer
from gmtools.api.replies.sheets import Character
from sessions.engine.calendar import moment
from sessions.models import SeatToken


class Seat(Schema):
    key: str
    name: str
    is_gm: bool


class Fighter(Schema):
    key: str
    name: str
    is_foe: bool
    has_turn: bool
    is_down: bool
    hp: int | None = Field(description="Null, as is `max_hp`, where it is hidden from the reader.")
    max_hp: int | None
    conditions: list[str]

    @classmethod
    def of(cls, fighter: fight_panel.Fighter) -> "Fighter":
        hp, max_hp = fighter.hp or (None, None)
        return cls(
            key=fighter.sheet.key,
            name=fighter.sheet.name,
            is_foe=fighter.sheet.is_foe,
            has_turn=fighter.has_turn,
            is_down=fighter.is_down,
            hp=hp,
            max_hp=max_hp,
            conditions=[condition.name for condition in fighter.conditions],
        )


class Fight(Schema):
    round: int
    fighters: list[Fighter] = Field(description="In turn order.")


class Table(Schema):
    name: str
    ruleset: str
    time: str = Field(description="By the campaign's calendar.")
    cursor: int = Field(description="The last entry. The log past it is news.")
    seat: Seat
    scope: SeatToken.Scope
    party: list[Character]
    fight: Fight | None

    @classmethod
    def of(cls, scene: Scene, bearer: Bearer) -> "Table":
        campaign, reader, fight = bearer.seat.campaign, bearer.reader, None
        if melee := fight_panel.FightPanel.of(scene, reader):
            fight = Fight(round=melee.round, fighters=[Fighter.of(it) for it in melee.fighters])
        return cls(
            name=campaign.name,
            ruleset=campaign.ruleset,
            time=moment(campaign.minute),
            cursor=campaign.last_seq,
            seat=Seat.from_orm(bearer.seat),
            scope=bearer.scope,
            party=[Character.of(Vitals.of(scene, sheet, reader)) for sheet in scene.party],
            fight=fight,
        )
