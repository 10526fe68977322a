"""Add a campaign from its export, and print a link that gives its GM their seat."""

# ruff: noqa: N999 - the module is named for its command.

from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.db import DatabaseError

from gmtools.commands.recover import recovery_link
from gmtools.storage.files import errors_about, open_seekable, progress_bar
from gmtools.storage.startup import describe_storage, open_database
from sessions.engine.refusals import Refusal


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the file from Export campaign")


def run(options: Namespace) -> None:
    with open_seekable(options.file) as file:
        open_database()
        from gmtools.transfers.campaign_files import import_campaign

        try:
            with errors_about(options.file):
                gm = import_campaign(
                    file, checking=progress_bar("Checking"), adding=progress_bar("Adding")
                )
        except DatabaseError as error:
            raise Refusal(f"cannot write to {describe_storage()}: {error}") from error
    print(f"Imported {gm.campaign.name} ({gm.campaign.key}).")
    print(f"While the server is running, this link gives {gm.name} the GM's seat, once:")
    print(f"  {recovery_link(gm)}")
    print("The players' links are then in the campaign's settings.")
