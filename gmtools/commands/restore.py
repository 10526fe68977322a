"""Put a backup in place of the SQLite database, which is kept. Stop the server first."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from gmtools import backups, folder, upgrades
from gmtools.startup import naming_the_store, set_up_django
from gmtools.terminal import naming


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the file from `gmtools backup`")


def run(options: Namespace) -> None:
    live = backups.database()
    with naming_the_store():
        # The database is not opened yet, since it may be past saving.
        set_up_django()
        from gmtools.restoring.draft import prepare

        with (
            folder.setting_up(),
            folder.in_sole_use("Stop `gmtools serve` first."),
            backups.staged(options.file) as draft,
        ):
            with naming(options.file):
                upgrades.refuse_if_newer(backups.migrations_in(draft))
            backups.refuse_if_in_use(live)
            notes = prepare(draft, live)
            kept = backups.put_in_place(draft, live)
    print(f"Restored {options.file}. Each campaign is in a new session, with new dice secrets.")
    if kept:
        print(f"The data that it replaced is in {kept}")
    for note in notes:
        print(note)
