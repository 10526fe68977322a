"""Setting Django up, for a command that needs the database."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

import django
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection

from gmtools import folder, upgrades
from gmtools.postgresql import sharing
from sessions.engine.refusals import Refusal


def set_up_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gmtools.settings")
    django.setup()


def open_database() -> None:
    """Make the data folder and bring the database up to date. Models can be imported after it."""
    with naming_the_store():
        set_up_django()
        _require_unicode()
        with one_at_a_time():
            upgrades.migrate()


def one_at_a_time() -> AbstractContextManager[object]:
    """Wait for any other process that is setting the database up."""
    return sharing.setting_up() if connection.vendor == "postgresql" else folder.setting_up()


@contextmanager
def as_the_only_server() -> Iterator[None]:
    """On SQLite, a second server's writes would not wake the first one's pages."""
    with ExitStack() as held:
        if not os.environ.get("DATABASE_URL"):
            with naming_the_store():
                folder.prepared()
                advice = "Use that one, stop it, or set GMTOOLS_DATA to another folder."
                held.enter_context(folder.in_sole_use(advice))
        yield


@contextmanager
def naming_the_store() -> Iterator[None]:
    try:
        yield
    except (OSError, DatabaseError, ImproperlyConfigured) as error:
        raise Refusal(f"cannot use {store()}: {str(error).strip()}") from error


def store() -> str:
    """Where the data is, in words that hold no password."""
    if os.environ.get("DATABASE_URL"):
        return "the PostgreSQL database of DATABASE_URL"
    return f"the data folder {folder.location()}"


def _require_unicode() -> None:
    """Any other encoding would serve until somebody typed a letter that it lacks."""
    if connection.vendor == "postgresql":
        connection.ensure_connection()
        if (encoding := connection.connection.info.parameter_status("server_encoding")) != "UTF8":
            raise DatabaseError(
                f"its encoding is {encoding}. Make it with `createdb -E UTF8 -T template0`."
            )
