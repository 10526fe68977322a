"""Entries, as one reader may read them."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from ninja import Field, Schema

from sessions import models
from sessions.engine import dice
from sessions.engine.audience import Player
from sessions.engine.log.bodies import Mark
from sessions.engine.log.content import EntryContent
from sessions.engine.notation import parse
from sessions.engine.records import Op
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Tone
from sessions.engine.table_moves import roll_dice
from sessions.storage.scans import marks_after, scan


class Die(Schema):
    sides: int
    face: int
    shown: str = Field(description="What is printed on the face, where that is not its number.")
    dropped: bool
    source: dice.Source


class NamedRoll(Schema):
    id: str
    args: dict[str, Any]
    outcome: str
    facts: dict[str, Any]


class Line(Schema):
    text: str
    tone: Tone
    dice: list[Die]
    roll: NamedRoll | None


class Change(Schema):
    """A change to a number names its `field`, the `amount` added, and its value `after`."""

    op: Op
    kind: str
    key: str
    wording: str
    field: str
    amount: int
    after: int | None


class Actor(Schema):
    key: str
    name: str


class Story(Schema):
    move: str = Field(description="Empty, as is all the rest, if it is hidden from the reader.")
    title: str
    actor: Actor | None
    lines: list[Line]
    changes: list[Change]
    total: int | None = Field(description="That of a free roll.")


class Revealed(Story):
    seq: int
    who: str


class Marking(Schema):
    seq: int
    mark: Mark
    on: bool


class Entry(Story):
    seq: int
    action: int = Field(description="The first entry of the action that this one is part of.")
    session: int
    at: datetime
    seat: str
    who: str
    token: str
    is_open: bool = Field(description="Whether everyone can read its title.")
    marks: list[Mark] = Field(description="What later entries have said of it so far.")
    markings: list[Marking] = Field(description="What it says of earlier entries.")
    reveals: Revealed | None

    @classmethod
    def of(cls, entry: models.Entry, reader: Player, marks: Collection[Mark]) -> "Entry":
        content, reveals = entry.content_for(reader), None
        if (earlier := content.disclosure) and content.disclosed:
            reveals = Revealed(seq=earlier.seq, who=earlier.who, **_story(content.disclosed))
        return cls(
            seq=entry.seq,
            action=entry.action,
            session=entry.session.number,
            at=entry.at,
            seat=entry.seat.key,
            who=entry.who,
            token=entry.token,
            is_open=content.is_open,
            marks=sorted(marks),
            markings=[Marking.from_orm(each) for each in content.markings],
            reveals=reveals,
            **_story(content),
        )


class Made(Schema):
    entry: Entry | None = Field(description="Null if the move came to nothing.")


class Log(Schema):
    entries: list[Entry]
    cursor: int = Field(description="What to send as `after` next time.")
    has_more: bool

    @classmethod
    def past(cls, campaign: models.Campaign, reader: Player, *, after: int, limit: int) -> "Log":
        # The campaign was read with the token, so nothing written since its revocation gets in.
        cursor = min(after + limit, campaign.last_seq)
        after = min(after, cursor)
        found = campaign.entries.after(after).filter(seq__lte=cursor)
        entries, marks = scan(found.select_related("seat", "session")), marks_after(campaign, after)
        return cls(
            entries=[Entry.of(entry, reader, marks[entry.seq]) for entry in entries],
            cursor=cursor,
            has_more=cursor < campaign.last_seq,
        )


def _story(content: EntryContent) -> dict[str, Any]:
    return {
        "move": content.move,
        "title": content.title,
        "actor": content.actor,
        "lines": content.lines,
        "changes": [change for change in content.changes if change.wording],
        "total": _total(content),
    }


def _total(content: EntryContent) -> int | None:
    """An entry keeps a free roll's total only in words, so its faces are added up again.

    The title has the formula as it was read then, even if what was typed would now be refused.
    """
    if content.move != roll_dice.id:
        return None
    try:
        asked = parse(content.title.removeprefix("rolls ").partition(" for “")[0])
        return asked.roll(dice.Scripted(die.face for die in content.dice)).total
    except Refusal:
        return None
