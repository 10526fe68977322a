"""Put a backup in place of the SQLite database, which is kept. Stop the server first."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from gmtools.storage import backups
from gmtools.storage.startup import set_up_django, storage_errors


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the file from `gmtools backup`")


def run(options: Namespace) -> None:
    live = backups.live_database()
    with storage_errors():
        # The current database is not opened or migrated, because it may be damaged.
        set_up_django()
        from gmtools.storage.restore import restore

        old, notes = restore(options.file, live)
    print(f"Restored {options.file}. Each campaign is in a new session, with new dice secrets.")
    if old:
        print(f"The data that it replaced is in {old}")
    for note in notes:
        print(note)
