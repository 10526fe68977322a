"""The data folder, which holds the database and the secret key, and is its owner's alone."""

import os
import secrets
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
from filelock import BaseFileLock, FileLock, Timeout

from sessions.engine.refusals import Refusal

_OTHERS = stat.S_IRWXG | stat.S_IRWXO
# The folder may be one that holds other things too, whose modes are not ours to change.
_OURS = ("secret-key*", "address", "*.sqlite3*", "backups", "backups/*")


def location() -> Path:
    chosen = os.environ.get("GMTOOLS_DATA")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("gmtools", False)


def database() -> Path:
    return location() / "gmtools.sqlite3"


def prepared() -> Path:
    # SQLite makes its own files, and only the process's mask reaches those.
    os.umask(_OTHERS)
    folder = location()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if os.name == "posix":
        for path in (folder, *(each for pattern in _OURS for each in folder.glob(pattern))):
            _make_private(path)
    return folder


def _make_private(path: Path) -> None:
    try:
        mode = path.stat().st_mode
        # A sticky folder, such as /tmp, is meant to be shared.
        if mode & _OTHERS and not mode & stat.S_ISVTX:
            path.chmod(stat.S_IMODE(mode) & ~_OTHERS)
    except FileNotFoundError:
        pass  # SQLite removes its log when another process lets go of the database.
    except OSError as error:
        print(f"gmtools: others may be able to read {path}: {error.strerror}", file=sys.stderr)


def secret_key(folder: Path) -> str:
    """Made on first use. Losing it signs every browser out."""
    file = folder / "secret-key"
    if file.exists() and (key := file.read_text()):
        return key
    with setting_up():
        file.touch(mode=0o600)
        if not file.read_text():
            file.write_text(secrets.token_urlsafe(48))
        return file.read_text()


def setting_up() -> BaseFileLock:
    """A lock that waits for any other process that is making, migrating or restoring the data."""
    return _lock("setup.lock")


@contextmanager
def in_sole_use(advice: str) -> Iterator[None]:
    """Held by a server while it runs, and by whatever must not happen under one."""
    lock = _lock("server.lock")
    # Anything but a server holds both locks, so it is waited for and not taken for a server.
    with setting_up():
        try:
            lock.acquire(timeout=0)
        except Timeout:
            raise Refusal(f"gmtools is already running on {location()}. {advice}") from None
    try:
        yield
    finally:
        lock.release()


def _lock(name: str) -> BaseFileLock:
    """The system frees it when its process ends, and one process can take it twice over."""
    return FileLock(location() / name, mode=0o600, is_singleton=True)


def note_address(address: str) -> None:
    (location() / "address").write_text(address, encoding="utf-8")


def noted_address() -> str:
    """Where the last server on this folder was, if one has said."""
    with suppress(OSError, UnicodeError):
        return (location() / "address").read_text(encoding="utf-8").strip()
    return ""
