"""Open a new session in every campaign, and end every link and API token.

Run it after putting data back by any means but `gmtools restore`, such as pg_restore: the data
may hold dice secrets that have been published since, and links that have been revoked.
"""

from argparse import ArgumentParser, Namespace

from gmtools.startup import naming_the_store, open_database


def add_arguments(parser: ArgumentParser) -> None:
    """It takes none."""


def run(options: Namespace) -> None:
    open_database()
    from gmtools.restoring.access import Access
    from gmtools.restoring.reopening import reopen_all

    with naming_the_store():
        notes = reopen_all(Access())
    print("Each campaign is in a new session, with new dice secrets.", *notes, sep="\n")
