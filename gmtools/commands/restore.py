"""Put a backup in place of the SQLite database, which is kept. Stop the server first."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from gmtools import backups, upgrades
from gmtools.startup import set_up_django, store
from gmtools.terminal import naming
from sessions.engine.refusals import Refusal


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the file from `gmtools backup`")


def run(options: Namespace) -> None:
    live = backups.database()
    try:
        # The database is not opened, since it may be past saving.
        set_up_django()
        with backups.staged(options.file) as draft:
            with naming(options.file):
                upgrades.refuse_if_newer(backups.migrations_in(draft))
            kept = backups.put_in_place(draft, live)
    except OSError as error:
        raise Refusal(f"cannot use {store()}: {error}") from error
    print(f"Restored {options.file}.")
    if kept:
        print(f"The data that it replaced is in {kept}")
    print("End each campaign's session before play: its dice may have been published since.")
