"""Copy the SQLite database, with every campaign and seat, to a new file. Play can go on."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from gmtools.storage import backups
from sessions.engine.refusals import Refusal


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="it must not exist yet")


def run(options: Namespace) -> None:
    if not (live := backups.live_database()).exists():
        raise Refusal(f"there is no {live}. Set GMTOOLS_DATA as it is for the server.")
    backups.back_up(live, options.file)
    print(f"Backed up to {options.file}. Keep it private: it holds every secret and link.")
