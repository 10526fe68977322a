"""What servers need in order to share one database and nothing else."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from django.db import connection

_STARTING = int.from_bytes(b"gmtools")


@cache
def secret_key() -> str:
    """Made by a migration, so that a sign-in made on one host is good on all of them."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT key FROM gmtools_secret")
        return str(cursor.fetchone()[0])


@contextmanager
def setting_up() -> Iterator[None]:
    """Wait for any other process that is setting the database up, however long it takes."""
    with connection.cursor() as cursor:
        cursor.execute("SET lock_timeout = 0")
        cursor.execute("SELECT pg_advisory_lock(%s)", [_STARTING])
    try:
        yield
    finally:
        # This frees the lock and restores the timeout, whatever state the connection is in.
        connection.close()
