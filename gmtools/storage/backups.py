"""Copies, checks and replaces SQLite database files."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from gmtools.storage import folder
from gmtools.storage.files import create_atomically, errors_about
from sessions.engine.refusals import Refusal

# SQLite keeps recent writes beside the database, in files with these endings.
_SIDE_FILES = ("-wal", "-shm", "-journal")
_COPY_ERRORS = {
    "SQLITE_NOTADB": "The file to be copied is not a SQLite database.",
    "SQLITE_CORRUPT": "The database to be copied is damaged or cut off.",
}


def live_database() -> Path:
    """Return the path of the database, or raise a refusal if the data is in PostgreSQL."""
    if os.environ.get("DATABASE_URL"):
        raise Refusal(
            "DATABASE_URL is set, so the data is in PostgreSQL. Back it up with pg_dump, and "
            "restore it with pg_restore and then `gmtools reseal`. `gmtools export` writes one "
            "campaign to a file."
        )
    return folder.database_path()


def back_up(source: Path, target: Path) -> None:
    """Write a consistent snapshot of the database, without blocking its writers."""
    with create_atomically(target) as copy:
        _copy(source, copy)
        # A restore into another folder needs this folder's key to check the sign-ins.
        key = folder.secret_key(source.parent)
        try:
            with closing(sqlite3.connect(copy)) as connection, connection:
                connection.execute("DROP TABLE IF EXISTS backup")
                connection.execute("CREATE TABLE backup AS SELECT ? AS secret_key", [key])
        except sqlite3.Error as error:
            raise Refusal(f"It cannot be written: {error}.") from error


def take_secret_key(copy: Path) -> str | None:
    """Remove a backup's secret key and return it. A plain copy of a database has none."""
    with closing(sqlite3.connect(copy)) as connection, connection:
        if not connection.execute("PRAGMA table_info(backup)").fetchall():
            return None
        (key,) = connection.execute("SELECT secret_key FROM backup").fetchone()
        connection.execute("DROP TABLE backup")
        return str(key)


def dated_path(reason: str) -> Path:
    """Return a path for an automatic backup, whose name says when and why it was made."""
    (backups := folder.location() / "backups").mkdir(mode=0o700, exist_ok=True)
    return backups / f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}-{reason}.sqlite3"


@contextmanager
def staged_copy(backup: Path) -> Iterator[Path]:
    """Yield a checked copy of a backup, inside the data folder so that a rename installs it."""
    with tempfile.TemporaryDirectory(dir=folder.prepare(), prefix=".restoring-") as scratch:
        copy = Path(scratch, "copy.sqlite3")
        with errors_about(backup):
            backup.open("rb").close()
            _copy(backup, copy)
        yield copy


def applied_migrations(copy: Path) -> set[tuple[str, str]]:
    with closing(sqlite3.connect(copy)) as connection:
        if not connection.execute("PRAGMA table_info(play_campaign)").fetchall():
            raise Refusal("It is not a backup of gmtools. Use a file from `gmtools backup`.")
        return set(connection.execute("SELECT app, name FROM django_migrations"))


def replace_database(copy: Path, live: Path) -> Path | None:
    """Install the copy, and return the new path of the old database, if there was one."""
    old = dated_path("before-restore")
    # The old files are moved, not copied, because they may be unreadable. Side files go too, even
    # those of a deleted database, or SQLite would replay them into the new one.
    for ending in ("", *_SIDE_FILES):
        if (file := Path(f"{live}{ending}")).exists():
            file.rename(f"{old}{ending}")
    copy.rename(live)
    return old if old.exists() else None


def require_unused(live: Path) -> None:
    """Raise a refusal if any program, such as a running export, has the database open."""
    if not live.exists():
        return
    with closing(sqlite3.connect(live, timeout=1)) as connection:
        try:
            # This fails if any other connection is open, even an idle one.
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise Refusal(f"{live} is in use. Stop `gmtools serve` first.") from error


def _copy(source: Path, target: Path) -> None:
    address = f"{source.resolve().as_uri()}?mode=ro"
    try:
        with (
            closing(sqlite3.connect(address, uri=True, timeout=20)) as original,
            closing(sqlite3.connect(target)) as copy,
        ):
            original.backup(copy)
            # Out of WAL mode, the copy stays one file even while it is being read.
            copy.execute("PRAGMA journal_mode=DELETE")
            (integrity,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.Error as error:
        cause = _COPY_ERRORS.get(error.sqlite_errorname, f"It cannot be copied: {error}.")
        raise Refusal(cause) from error
    if integrity != "ok":
        raise Refusal(_COPY_ERRORS["SQLITE_CORRUPT"])
