"""The work on the backup's copy. If any of it fails, the data is left as it was."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.management import call_command
from django.db import DatabaseError, connection

from gmtools import backups
from gmtools.restoring import sign_ins
from gmtools.restoring.access import Access
from gmtools.restoring.reopening import reopen_all
from sessions.log import locked
from sessions.models import Campaign


def prepare(draft: Path, live: Path) -> list[str]:
    """Make the draft ready to take the place of `live`, and return what to tell the user."""
    old_key = backups.take_secret_key(draft)
    with _connected_to(draft):
        call_command("migrate", verbosity=0)
        backed_up = list(Campaign.objects.all())
    access = Access()
    if live.exists():
        # It may be past saving, which may be why it is being replaced.
        with _connected_to(live), suppress(DatabaseError):
            access = Access.read(backed_up)
    with _connected_to(draft), locked():
        sign_ins.sign_again(old_key)
        access.keep_accounts()
        return reopen_all(access)


@contextmanager
def _connected_to(file: Path) -> Iterator[None]:
    usual, connection.settings_dict["NAME"] = connection.settings_dict["NAME"], file
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = usual
