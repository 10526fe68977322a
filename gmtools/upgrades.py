"""Bringing the database up to this version."""

import sys
from collections.abc import Iterable
from pathlib import Path

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from gmtools import backups, folder
from sessions.engine.refusals import Refusal


def migrate() -> None:
    """SQLite is backed up first, and is left as it was if it cannot be."""
    executor = MigrationExecutor(connection)
    applied = executor.loader.applied_migrations
    refuse_if_newer(applied)
    is_due = executor.migration_plan(executor.loader.graph.leaf_nodes())
    if is_due and applied and connection.vendor == "sqlite":
        with folder.in_sole_use("Stop it first: this version has to upgrade the database."):
            kept = backups.kept_as("before-upgrade")
            backups.back_up(Path(connection.settings_dict["NAME"]), kept)
        print(f"Upgrading the database. A copy of it as it was is in {kept}", file=sys.stderr)
    call_command("migrate", verbosity=0)


def refuse_if_newer(applied: Iterable[tuple[str, str]]) -> None:
    """This version would write rows that a later one's tables do not expect."""
    on_disk = MigrationLoader(None).disk_migrations
    known = {*on_disk, *(old for each in on_disk.values() for old in each.replaces)}
    if unknown := sorted(set(applied) - known):
        raise Refusal(
            f"The database is from a newer gmtools: it has the migration {'.'.join(unknown[0])}, "
            "which this one lacks. Use a newer gmtools."
        )
