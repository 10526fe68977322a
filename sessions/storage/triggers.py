"""The triggers that make the log append-only, and the one that sends PostgreSQL's wake-ups.

They are not in a migration, because SQLite drops a table's triggers whenever a later migration
remakes the table.
"""

from typing import Any

from django.db import connections
from django.db.backends.utils import CursorWrapper

from sessions.storage.wakeups import CHANNEL

_MESSAGE = "'The log is append-only.'"
_NOT_DELETING = (
    "NOT EXISTS (SELECT 1 FROM play_campaign WHERE id = OLD.campaign_id AND deleting_id = 0)"
)
_DELETION_CANCELLED = "OLD.deleting_id IS NOT NULL AND NEW.deleting_id IS NULL"

_SQLITE = {
    "entry_is_never_updated": "BEFORE UPDATE ON play_entry",
    "entry_is_never_deleted": f"BEFORE DELETE ON play_entry WHEN {_NOT_DELETING}",
    "deleting_is_never_called_off": f"BEFORE UPDATE ON play_campaign WHEN {_DELETION_CANCELLED}",
    # INSERT OR REPLACE deletes the row in its way without firing delete triggers.
    "entry_is_never_replaced": """
        BEFORE INSERT ON play_entry WHEN EXISTS (
            SELECT 1 FROM play_entry WHERE id = NEW.id
                OR (campaign_id = NEW.campaign_id AND seq = NEW.seq)
                OR (campaign_id = NEW.campaign_id AND token = NEW.token)
        )""",
}

_RAISE = f"RAISE integrity_constraint_violation USING MESSAGE = {_MESSAGE};"
# Each trigger's event, and the body of its function, which has the same name.
_POSTGRESQL = {
    "entry_is_never_updated": ("BEFORE UPDATE ON play_entry FOR EACH ROW", _RAISE),
    "entry_is_never_deleted": (
        "BEFORE DELETE ON play_entry FOR EACH ROW",
        f"IF {_NOT_DELETING} THEN {_RAISE} END IF; RETURN OLD;",
    ),
    "deleting_is_never_called_off": (
        f"BEFORE UPDATE ON play_campaign FOR EACH ROW WHEN ({_DELETION_CANCELLED})",
        _RAISE,
    ),
    "entry_is_never_truncated": ("BEFORE TRUNCATE ON play_entry", _RAISE),
}
# The NOTIFY is part of the writing transaction, so no crash can come between the two.
_NOTIFY = {
    "campaign_rings_the_bell": (
        "AFTER UPDATE OR DELETE ON play_campaign FOR EACH ROW",
        f"PERFORM pg_notify('{CHANNEL}', OLD.id::text); RETURN NULL;",
    )
}


def install(*, using: str, **signal: Any) -> None:
    connection = connections[using]
    if "play_entry" not in connection.introspection.table_names():
        return
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            abort = f"BEGIN SELECT RAISE(ABORT, {_MESSAGE}); END"
            for name, when in _SQLITE.items():
                cursor.execute(f"CREATE TRIGGER IF NOT EXISTS {name} {when} {abort}")
        else:
            _install_on_postgresql(cursor)


def _install_on_postgresql(cursor: CursorWrapper) -> None:
    """Create only the missing triggers, since creating one locks a table that may be in use."""
    cursor.execute(
        "SELECT tgname FROM pg_trigger"
        " WHERE tgrelid IN ('play_entry'::regclass, 'play_campaign'::regclass)"
    )
    present = {name for (name,) in cursor.fetchall()}
    for name, (when, body) in (_POSTGRESQL | _NOTIFY).items():
        cursor.execute(
            f"CREATE OR REPLACE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql"
            f" AS $$ BEGIN {body} END $$"
        )
        if name not in present:
            cursor.execute(f"CREATE TRIGGER {name} {when} EXECUTE FUNCTION {name}()")


def lift(using: str) -> None:
    """Drop the append-only triggers, so that the log can be rewritten until the next `install`."""
    connection = connections[using]
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            for name in _SQLITE:
                cursor.execute(f"DROP TRIGGER IF EXISTS {name}")
        else:
            for name in _POSTGRESQL:
                cursor.execute(f"DROP FUNCTION IF EXISTS {name} CASCADE")


def lift_for_migration(*, using: str, plan: list[Any], **signal: Any) -> None:
    """Drop the triggers, since a migration may fill in a column of the log or remake a table."""
    if plan:
        lift(using)
