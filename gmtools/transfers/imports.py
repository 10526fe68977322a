"""Adding a campaign from its export: all of it, or nothing."""

import tempfile
from collections.abc import Mapping, Sequence
from typing import IO, Any

from django.db.models import Model
from msgspec import to_builtins
from msgspec.structs import asdict

from characters import scenes
from characters.rules.registry import ADDONS, RULESETS
from characters.rules.sheet import Character
from gmtools.transfers.covers import NEWER, Cover, changed, records_in, shaped, stores
from gmtools.transfers.spools import Spool
from gmtools.transfers.vetting import playing, storing, try_out
from sessions import campaigns
from sessions.engine.log import copies
from sessions.engine.log.copies import Copy, Watch, unwatched
from sessions.engine.log.documents import ANY_SIZE, CAMPAIGN, Document, Room
from sessions.engine.log.proof import Fault
from sessions.engine.records import TABLE, Record
from sessions.engine.refusals import Refusal
from sessions.forms.fields import tidied
from sessions.log import locked
from sessions.models import Campaign, GameSession, Seat, new_key

# The rows made so far, by model and key.
Made = dict[tuple[Any, str], Model]


def import_campaign(
    file: IO[bytes],
    *,
    room: Room = ANY_SIZE,
    checking: Watch = unwatched,
    adding: Watch = unwatched,
) -> Seat:
    """Return the seat of the GM who exported it, which like every other is held by nobody."""
    with tempfile.TemporaryFile() as scratch:
        try:
            document = Document(file, CAMPAIGN, room=room)
            copy, cover = copies.held_in(document), shaped(document.cover, Cover)
            records = records_in(cover.records, "records")
            _vet(cover, copy, records)
            numbers = range(1, len(cover.sessions) + 1)
            spool = Spool(scratch, {seat.key for seat in cover.seats}, numbers)
            copy.check(lambda entries, count: spool.taking(checking(entries, count)))
        except Fault as fault:
            raise Refusal(str(fault)) from fault
        if spool.session != len(cover.sessions):
            raise changed("its log does not end in its open session")
        with storing("it"), locked():
            campaign = _add_campaign(cover, copy)
            _add_records(campaign, records)
            spool.pour_into(campaign, adding)
            return _resume(campaign.seats.get(key=copy.reader.key))


def _vet(cover: Cover, copy: Copy, records: Sequence[Record]) -> None:
    if cover.campaign.ruleset not in RULESETS:
        raise Refusal(f"It is played with the ruleset “{cover.campaign.ruleset[:40]}”, {NEWER}")
    if unknown := [addon for addon in cover.campaign.addons if addon not in ADDONS]:
        raise Refusal(f"It is played with the add-on “{unknown[0][:40]}”, {NEWER}")
    gms = {seat.key for seat in cover.seats if seat.is_gm and not seat.retired}
    if not (copy.reader.is_gm and copy.reader.key in gms):
        raise changed("its reader is not one of its GMs")
    last = len(cover.sessions)
    listed = [(each.number, each.ended_at is None) for each in cover.sessions]
    if listed != [(number, number == last) for number in range(1, last + 1)]:
        raise changed("its sessions do not run from 1 with only the last one open")
    seats = {seat.key for seat in cover.seats}
    for button in cover.saved_rolls:
        if button.seat not in seats:
            raise changed(f"the saved roll {button.key} has no seat")
    keys = {TABLE, *(record.key for record in records)}
    for record in records:
        if missing := set(record.needs) - keys:
            raise _dangling(record, min(missing))
        if isinstance(record, Character) and not tidied(record.name, is_passage=False):
            raise changed(f"the character {record.key} has no name")


def _dangling(record: Record, key: str) -> Refusal:
    return changed(f"the {record.kind} {record.key} refers to {key[:40]}, which is not in it")


def _add_campaign(cover: Cover, copy: Copy) -> Campaign:
    """Its key is new, so nothing that was cached for another copy of it is taken for its own."""
    campaign = Campaign.objects.create(
        **asdict(cover.campaign), last_seq=copy.count, last_hash=copy.head
    )
    seats = {each.key: campaign.seats.create(**asdict(each)) for each in cover.seats}
    GameSession.objects.bulk_create(
        GameSession(campaign=campaign, open_secret="", hidden_secret="", **asdict(each))
        for each in cover.sessions
    )
    for each in cover.saved_rolls:
        campaign.savedrolls.create(key=each.key, seat=seats[each.seat], notation=each.notation)
    return campaign


def _add_records(campaign: Campaign, records: Sequence[Record]) -> None:
    """Two models may refer to each other, so a link to a later one is made on a second pass."""
    made: Made = {(Seat, seat.key): seat for seat in campaign.seats.all()}
    unlinked: list[tuple[Model, Record, Mapping[str, str]]] = []
    models = [store.model for store in stores()]
    for place, store in enumerate(stores()):
        model = store.model
        ahead = [each.name for each in model._meta.fields if each.related_model in models[place:]]
        rows = []
        for record in (each for each in records if type(each) is store.record):
            values = to_builtins(record)
            later = {name: key for name in ahead if (key := values.pop(name))}
            rows.append(row := model(campaign=campaign))
            _fill(row, record, values, made)
            made[model, record.key] = row
            unlinked += [(row, record, later)] if later else []
        with storing(f"one of its records of the kind “{store.record.kind}”"):
            model._default_manager.bulk_create(rows)
    for linked, record, links in unlinked:
        _fill(linked, record, links, made)
        linked.save(update_fields=links)
    campaign.revisions = {model._meta.label: new_key() for model in models}
    campaign.save(update_fields=["revisions"])


def _fill(row: Model, record: Record, values: Mapping[str, Any], made: Made) -> None:
    for name, value in values.items():
        related = row._meta.get_field(name).related_model
        if related and value is not None and (related, value) not in made:
            raise _dangling(record, value)
        setattr(row, name, made[related, value] if related and value is not None else value)


def _resume(gm: Seat) -> Seat:
    scene = scenes.load(gm.campaign)
    for sheet in scene.party:
        try_out(scene, sheet)
    with playing("the campaign"):
        scene.rules.front.panels_for(scene, gm.player)
        campaigns.resume(gm)
    return gm
