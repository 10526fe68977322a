"""Campaigns and characters as files."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import to_builtins

from characters.rules.scene import Scene
from characters.rules.sheet import Character, Row
from gmtools.rules.imported_characters import open_questions
from gmtools.transfers.covers import Button, Cover, Evening, Place, Setup, stores
from sessions.engine.audience import Player, can_see
from sessions.engine.log import documents
from sessions.engine.log.copies import Watch, unwatched
from sessions.engine.log.documents import CAMPAIGN, CHARACTER
from sessions.engine.play import private_to_player
from sessions.engine.records import Record
from sessions.history.downloads import as_copied
from sessions.log import locked_log
from sessions.models import Campaign, Seat


def export_campaign(gm: Seat, watch: Watch = unwatched) -> Iterator[str]:
    """The campaign as it is now. Play may go on while the entries up to now are streamed."""
    assert gm.is_gm, "An export holds every secret."
    with locked_log(gm) as log:
        campaign = log.campaign
        count = campaign.last_seq
        head = {"reader": gm.player, "count": count, "head": campaign.last_hash}
        cover = CAMPAIGN.label | to_builtins(head) | to_builtins(_cover(campaign))
    entries = as_copied(gm, campaign.entries.filter(seq__lte=count))
    return documents.written(cover, watch(entries, count))


def _cover(campaign: Campaign) -> Cover:
    sessions = campaign.sessions.order_by("number")
    buttons = campaign.savedrolls.values_list("key", "seat__key", "notation")
    return Cover(
        Setup(campaign.name, campaign.ruleset, campaign.addons, campaign.options, campaign.minute),
        [Place(seat.key, seat.name, seat.is_gm, seat.retired) for seat in campaign.seats.all()],
        [Evening(each.number, each.ended_at, each.loose_ends, each.recap) for each in sessions],
        [Button(*values) for values in buttons],
        _by_kind(record for store in stores() for record in store.load(campaign)),
    )


def export_character(scene: Scene, character: Character, reader: Player) -> str:
    """What the reader may see of the character, with what add-ons that are off have stowed."""
    rows = (
        row
        for row in scene.records
        if isinstance(row, Row) and row.owner == character.key
        if can_see(reader, scene.audience(row))
    )
    values = to_builtins(character) | {"seat": "", "partner": ""}
    if not can_see(reader, private_to_player(scene, character)):
        values["notes"] = ""
    contents = {
        "ruleset": scene.rules.ruleset.id,
        "minute": scene.table.minute,
        "character": values,
        "rows": _by_kind(rows),
        "questions": to_builtins(open_questions(scene, character, reader)),
    }
    return json.dumps(CHARACTER.label | contents, ensure_ascii=False, indent=2) + "\n"


def _by_kind(records: Iterable[Record]) -> dict[str, list[dict[str, Any]]]:
    found = defaultdict(list)
    for record in records:
        found[record.kind].append(to_builtins(record))
    return dict(found)
