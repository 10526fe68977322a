"""The triggers that make the log append-only in the database itself.

They are not in a migration, because SQLite drops a table's triggers whenever a later
migration remakes the table.
"""

from typing import Any

from django.db import connections

_TRIGGERS = {
    "entry_is_never_updated": "BEFORE UPDATE ON play_entry",
    "entry_is_never_deleted": """
        BEFORE DELETE ON play_entry WHEN NOT EXISTS (
            SELECT 1 FROM play_campaign WHERE id = OLD.campaign_id AND deleting_id = 0
        )""",
    "deleting_is_never_called_off": """
        BEFORE UPDATE ON play_campaign
        WHEN OLD.deleting_id IS NOT NULL AND NEW.deleting_id IS NULL""",
    # INSERT OR REPLACE deletes the row in its way without firing delete triggers.
    "entry_is_never_replaced": """
        BEFORE INSERT ON play_entry WHEN EXISTS (
            SELECT 1 FROM play_entry WHERE id = NEW.id
                OR (campaign_id = NEW.campaign_id AND seq = NEW.seq)
                OR (campaign_id = NEW.campaign_id AND token = NEW.token)
        )""",
}


def install(*, using: str, **signal: Any) -> None:
    connection = connections[using]
    if "play_entry" not in connection.introspection.table_names():
        return
    with connection.cursor() as cursor:
        for name, when in _TRIGGERS.items():
            cursor.execute(
                f"CREATE TRIGGER IF NOT EXISTS {name} {when} "
                "BEGIN SELECT RAISE(ABORT, 'The log is append-only.'); END"
            )


def lift_for_migration(*, using: str, plan: list[Any], **signal: Any) -> None:
    """SQLite cannot remake the campaign table while a trigger mentions it."""
    if plan:
        with connections[using].cursor() as cursor:
            for name in _TRIGGERS:
                cursor.execute(f"DROP TRIGGER IF EXISTS {name}")
