"""Copies of the SQLite database, and putting one back."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from gmtools import folder
from gmtools.terminal import created, naming
from sessions.engine.refusals import Refusal

# SQLite keeps recent writes beside the database, in files with these endings.
_SIDE_FILES = ("-wal", "-shm", "-journal")
_CAUSES = {
    "SQLITE_NOTADB": "The file to be copied is not a SQLite database.",
    "SQLITE_CORRUPT": "The database to be copied is damaged or cut off.",
}


def database() -> Path:
    if os.environ.get("DATABASE_URL"):
        raise Refusal(
            "DATABASE_URL is set, so the data is in PostgreSQL. Back it up with pg_dump, and "
            "restore it with pg_restore and then `gmtools reseal`. `gmtools export` writes one "
            "campaign to a file."
        )
    return folder.database()


def back_up(source: Path, target: Path) -> None:
    """The copy is of one moment, and writers carry on while it is made."""
    with created(target) as draft:
        _copy(source, draft)
        _add_secret_key(draft, folder.secret_key(source.parent))


def _add_secret_key(copy: Path, key: str) -> None:
    """It signs the sign-ins, so a restore into another folder needs it to check them."""
    try:
        with closing(sqlite3.connect(copy)) as connection, connection:
            connection.execute("DROP TABLE IF EXISTS backup")
            connection.execute("CREATE TABLE backup AS SELECT ? AS secret_key", [key])
    except sqlite3.Error as error:
        raise Refusal(f"It cannot be written: {error}.") from error


def take_secret_key(draft: Path) -> str | None:
    """A plain copy of a database has none."""
    with closing(sqlite3.connect(draft)) as connection, connection:
        if not connection.execute("PRAGMA table_info(backup)").fetchall():
            return None
        (key,) = connection.execute("SELECT secret_key FROM backup").fetchone()
        connection.execute("DROP TABLE backup")
        return str(key)


def kept_as(occasion: str) -> Path:
    """A name for a copy in the data folder, which says when and why it was made."""
    (kept := folder.location() / "backups").mkdir(mode=0o700, exist_ok=True)
    return kept / f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}-{occasion}.sqlite3"


@contextmanager
def staged(backup: Path) -> Iterator[Path]:
    """A sound copy of the backup, in the data folder, from where one rename puts it in place."""
    with tempfile.TemporaryDirectory(dir=folder.prepared(), prefix=".restoring-") as scratch:
        draft = Path(scratch, "draft.sqlite3")
        with naming(backup):
            backup.open("rb").close()
            _copy(backup, draft)
        yield draft


def migrations_in(copy: Path) -> set[tuple[str, str]]:
    with closing(sqlite3.connect(copy)) as connection:
        if not connection.execute("PRAGMA table_info(play_campaign)").fetchall():
            raise Refusal("It is not a backup of gmtools. Use a file from `gmtools backup`.")
        return set(connection.execute("SELECT app, name FROM django_migrations"))


def put_in_place(draft: Path, live: Path) -> Path | None:
    """Return where the data that was there is now. It is moved, since it may be unreadable."""
    kept = kept_as("before-restore")
    # Writes that were left beside a deleted database would be played into the new one.
    for ending in ("", *_SIDE_FILES):
        if (file := Path(f"{live}{ending}")).exists():
            file.rename(f"{kept}{ending}")
    draft.rename(live)
    return kept if kept.exists() else None


def refuse_if_in_use(live: Path) -> None:
    """By any program, such as an export that is under way."""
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
            (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.Error as error:
        raise Refusal(
            _CAUSES.get(error.sqlite_errorname, f"It cannot be copied: {error}.")
        ) from error
    if verdict != "ok":
        raise Refusal(_CAUSES["SQLITE_CORRUPT"])
