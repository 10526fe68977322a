"""Add a campaign from its export, and print a link that gives its GM their seat."""

# ruff: noqa: N999 - the module is named for its command.

from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.db import DatabaseError

from gmtools.commands.recover import link_for
from gmtools.startup import open_database, store
from gmtools.terminal import bar, naming, opened
from sessions.engine.refusals import Refusal


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the file from Export campaign")


def run(options: Namespace) -> None:
    with opened(options.file) as file:
        open_database()
        from gmtools.transfers.imports import import_campaign

        try:
            with naming(options.file):
                gm = import_campaign(file, checking=bar("Checking"), adding=bar("Adding"))
        except DatabaseError as error:
            raise Refusal(f"cannot write to {store()}: {error}") from error
    print(f"Imported {gm.campaign.name} ({gm.campaign.key}).")
    print(f"While the server is running, this link gives {gm.name} the GM's seat, once:")
    print(f"  {link_for(gm)}")
    print("The players' links are then in the campaign's settings.")
