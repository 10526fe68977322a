"""The PostgreSQL backend, and the key and lock that servers share through the database.

Only `base` needs psycopg, which is an optional dependency.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from django.db import connection

_SETUP_LOCK_ID = int.from_bytes(b"gmtools")


@cache
def secret_key() -> str:
    """Return the key that a migration stored, so that a sign-in works on every server."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT key FROM gmtools_secret")
        return str(cursor.fetchone()[0])


@contextmanager
def setup_lock() -> Iterator[None]:
    """Wait for any other process that is setting the database up, however long it takes."""
    with connection.cursor() as cursor:
        cursor.execute("SET lock_timeout = 0")
        cursor.execute("SELECT pg_advisory_lock(%s)", [_SETUP_LOCK_ID])
    try:
        yield
    finally:
        # Closing frees the lock and restores the timeout, whatever state the connection is in.
        connection.close()
