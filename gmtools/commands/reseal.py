"""Open a new session in every campaign, and end every link and API token.

Run it after putting data back by any means but `gmtools restore`, such as pg_restore: the data
may hold dice secrets that have been published since, and links that have been revoked.
"""

from argparse import ArgumentParser, Namespace

from gmtools.storage.startup import open_database, storage_errors


def add_arguments(parser: ArgumentParser) -> None:
    """Add nothing, because this command has no arguments."""


def run(options: Namespace) -> None:
    open_database()
    from gmtools.storage.restore import CurrentAccess, reseal_campaigns

    with storage_errors():
        notes = reseal_campaigns(CurrentAccess())
    print("Each campaign is in a new session, with new dice secrets.", *notes, sep="\n")
