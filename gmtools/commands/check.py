"""Open the data as `serve` would, and run Django's checks on the settings. A warning exits 1."""

import sys
from argparse import ArgumentParser, Namespace

from django.core.management import call_command
from django.core.management.base import SystemCheckError

from gmtools.storage.startup import open_database


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--deploy", action="store_true", help="add those for a public server")


def run(options: Namespace) -> None:
    open_database()
    try:
        call_command("check", deploy=options.deploy, fail_level="WARNING", databases=["default"])
    except SystemCheckError as warnings:
        sys.exit(str(warnings))
