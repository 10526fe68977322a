"""Restores a backup. All work is done on a copy, so a failure leaves the data as it was."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.management import call_command
from django.db import DatabaseError, connection

from gmtools.storage import backups, folder
from gmtools.storage.access import CurrentAccess, sign_sessions_again
from gmtools.storage.files import errors_about
from gmtools.storage.startup import require_known_migrations
from sessions import campaigns
from sessions.log import locked
from sessions.models import Campaign


def restore(backup: Path, live: Path) -> tuple[Path | None, list[str]]:
    """Replace the database. Return where the old one now is, and notes for the operator."""
    with (
        folder.setup_lock(),
        folder.server_lock("Stop `gmtools serve` first."),
        backups.staged_copy(backup) as copy,
    ):
        with errors_about(backup):
            require_known_migrations(backups.applied_migrations(copy))
        backups.require_unused(live)
        old_key = backups.take_secret_key(copy)
        with _connected_to(copy):
            call_command("migrate", verbosity=0)
            backed_up = list(Campaign.objects.all())
        access = CurrentAccess()
        if live.exists():
            # The current data may be damaged, which may be why it is being replaced.
            with _connected_to(live), suppress(DatabaseError):
                access = CurrentAccess.read(backed_up)
        with _connected_to(copy), locked():
            sign_sessions_again(old_key)
            access.keep_accounts()
            notes = reseal_campaigns(access)
        return backups.replace_database(copy, live), notes


def reseal_campaigns(access: CurrentAccess) -> list[str]:
    """Open a new session in each campaign, and return notes for the operator."""
    with locked():
        return [
            f"{campaign.name}: {note}"
            for campaign in Campaign.objects.order_by("id")
            for note in _reseal(campaign, access)
        ]


def _reseal(campaign: Campaign, access: CurrentAccess) -> list[str]:
    notes = []
    if not (has_links := access.keep_links(campaign)):
        notes.append("its invite is new, and its other links and API tokens have ended.")
    for seat in campaign.seats.active():
        if not access.keep_holder(seat):
            source = f"`gmtools recover {campaign.key}`" if seat.is_gm else "Settings"
            notes.append(f"{seat.name}'s seat is unclaimed. {source} has a link for it.")
    gm = campaign.seats.active().filter(is_gm=True)[0]
    campaigns.resume_after_restore(gm, has_links=has_links)
    return notes


@contextmanager
def _connected_to(file: Path) -> Iterator[None]:
    usual, connection.settings_dict["NAME"] = connection.settings_dict["NAME"], file
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = usual
