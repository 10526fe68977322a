"""Rebuilds the sheets from the log alone, to compare with a real server's tables."""

import json

from django.db.models import JSONField
from msgspec import convert

from characters.rules.sheet import Character, Row
from characters.scenes import STORES
from sessions.engine.entries import Part
from sessions.engine.log.content import EntryContent
from sessions.engine.records import Op


def assert_sheets_agree_with_the_log(database):
    logged = _replayed(database)
    assert any(kind == Character.kind for kind, _ in logged)
    for record, store in STORES.items():
        if issubclass(record, Character | Row):
            expected = {key: it for (kind, key), it in logged.items() if kind == record.kind}
            assert _stored(database, store) == {
                key: convert(values, record) for key, values in expected.items()
            }


def _replayed(database):
    records = {}
    for (parts,) in database.sql("SELECT stored_parts FROM play_entry ORDER BY seq"):
        for change in EntryContent(convert(json.loads(parts), list[Part])).changes:
            name = change.kind, change.key
            if change.op is Op.CREATE:
                records[name] = dict(change.record)
            elif change.op is Op.REMOVE:
                del records[name]
            elif name in records and change.op is Op.ADD:
                records[name][change.field] += change.amount
            elif name in records:
                records[name] |= {field: new for field, (_, new) in change.fields.items()}
    return records


def _stored(database, store):
    names = store.record.__struct_fields__
    fields = [store.model._meta.get_field(name) for name in names]
    as_json = [isinstance(field, JSONField) for field in fields]
    lookups = [f"{field.name}__key" if field.is_relation else field.name for field in fields]
    rows = database.sql(str(store.model.objects.values_list(*lookups).query))
    records = {}
    for row in rows:
        values = [
            json.loads(it) if is_json and it else it
            for it, is_json in zip(row, as_json, strict=True)
        ]
        record = convert(dict(zip(names, values, strict=True)), store.record, strict=False)
        records[record.key] = record
    return records
