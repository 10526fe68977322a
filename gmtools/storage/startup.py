"""Sets Django up and migrates the database, for the commands that need one."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from gmtools import postgresql
from gmtools.storage import backups, folder
from sessions.engine.refusals import Refusal


def set_up_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gmtools.settings")
    django.setup()


def open_database() -> None:
    """Make the data folder and bring the database up to date. Models can be imported after it."""
    with storage_errors():
        set_up_django()
        _require_unicode()
        with setup_lock():
            _migrate()


def setup_lock() -> AbstractContextManager[object]:
    """Return the lock that a process holds while it sets the database up."""
    return postgresql.setup_lock() if connection.vendor == "postgresql" else folder.setup_lock()


@contextmanager
def server_lock() -> Iterator[None]:
    """Allow only one server on SQLite, where servers cannot wake each other's pages."""
    with ExitStack() as stack:
        if not os.environ.get("DATABASE_URL"):
            with storage_errors():
                folder.prepare()
                advice = "Use that one, stop it, or set GMTOOLS_DATA to another folder."
                stack.enter_context(folder.server_lock(advice))
        yield


@contextmanager
def storage_errors() -> Iterator[None]:
    """Turn a disk or database error into a refusal that says where the data is."""
    try:
        yield
    except (OSError, DatabaseError, ImproperlyConfigured) as error:
        raise Refusal(f"cannot use {describe_storage()}: {str(error).strip()}") from error


def describe_storage() -> str:
    """Return where the data is, in words that hold no password."""
    if os.environ.get("DATABASE_URL"):
        return "the PostgreSQL database of DATABASE_URL"
    return f"the data folder {folder.location()}"


def _require_unicode() -> None:
    """Raise an error unless PostgreSQL uses UTF-8, before someone types a letter that it lacks."""
    if connection.vendor == "postgresql":
        connection.ensure_connection()
        if (encoding := connection.connection.info.parameter_status("server_encoding")) != "UTF8":
            raise DatabaseError(
                f"its encoding is {encoding}. Make it with `createdb -E UTF8 -T template0`."
            )


def _migrate() -> None:
    """Apply pending migrations. SQLite is backed up first, and is left alone if that fails."""
    executor = MigrationExecutor(connection)
    applied = executor.loader.applied_migrations
    require_known_migrations(applied)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    if plan and applied and connection.vendor == "sqlite":
        with folder.server_lock("Stop it first: this version has to upgrade the database."):
            backup = backups.dated_path("before-upgrade")
            backups.back_up(Path(connection.settings_dict["NAME"]), backup)
        print(f"Upgrading the database. A copy of it as it was is in {backup}", file=sys.stderr)
    call_command("migrate", verbosity=0)


def require_known_migrations(applied: Iterable[tuple[str, str]]) -> None:
    """Raise a refusal if the database is from a newer gmtools, whose data this could damage."""
    on_disk = MigrationLoader(None).disk_migrations
    known = {*on_disk, *(old for each in on_disk.values() for old in each.replaces)}
    if unknown := sorted(set(applied) - known):
        raise Refusal(
            f"The database is from a newer gmtools: it has the migration {'.'.join(unknown[0])}, "
            "which this one lacks. Use a newer gmtools."
        )
