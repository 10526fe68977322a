"""The databases that a real server is given, with direct SQL access for tests."""

import os
import sqlite3
from contextlib import closing, contextmanager
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg

# A superuser's URL. With it set, the tests that use a database run there, and no others run.
CLUSTER = os.environ.get("GMTOOLS_TEST_POSTGRESQL", "")


class SQLite:
    url = ""
    IntegrityError = sqlite3.IntegrityError

    def __init__(self, folder):
        self.file = folder / "gmtools.sqlite3"

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.file)) as database, database:
            return database.execute(statement, values).fetchall()


class PostgreSQL:
    IntegrityError = psycopg.IntegrityError

    def __init__(self, options=""):
        self.name = f"gmtools_test_{uuid4().hex[:12]}"
        cluster = urlsplit(CLUSTER)
        self.url = f"postgresql://{cluster.netloc}/{self.name}?{cluster.query}"
        _run(CLUSTER, f"CREATE DATABASE {self.name} {options}")

    def close(self):
        _run(CLUSTER, f"DROP DATABASE {self.name} WITH (FORCE)")

    def sql(self, statement, *values):
        return _run(self.url, statement.replace("?", "%s"), *values)

    def cut(self, application="%"):
        """End the connections with that application name, and return how many there were."""
        ending = (
            "SELECT pg_terminate_backend(pid, 20000) FROM pg_stat_activity"
            " WHERE datname = %s AND application_name LIKE %s"
        )
        return len(_run(CLUSTER, ending, self.name, application))

    @contextmanager
    def out_of_reach(self):
        _run(CLUSTER, f"ALTER DATABASE {self.name} ALLOW_CONNECTIONS false")
        self.cut()
        try:
            yield
        finally:
            _run(CLUSTER, f"ALTER DATABASE {self.name} ALLOW_CONNECTIONS true")


@contextmanager
def new_database(folder):
    """Yield an empty database of the kind that this run is testing."""
    if CLUSTER:
        with closing(PostgreSQL()) as database:
            yield database
    else:
        yield SQLite(folder)


def _run(url, statement, *values):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else []
