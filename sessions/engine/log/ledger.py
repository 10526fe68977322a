"""What a check must remember of the entries behind it, kept on disk so that memory stays flat."""

import sqlite3
from collections.abc import Iterator

from msgspec import Struct, json

from sessions.engine.dice import Die


class Trace(Struct, frozen=True, array_like=True):
    """What a later entry may repeat of this one: its private parts, and its (sides, face)s.

    `faces` is None if a part is withheld, which may hold more.
    """

    digests: list[str]
    faces: list[tuple[int, int]] | None


class Throw(Struct, frozen=True, array_like=True):
    """An entry's sealed dice, which wait for the `secret` of that name."""

    seq: int
    token: str
    secret: str
    dice: list[Die]


class Ledger:
    def __init__(self) -> None:
        # With no name, SQLite keeps 2 MB in memory, and the rest in a file that it removes.
        self._store = sqlite3.connect("")
        self._store.executescript(
            "CREATE TABLE traces (seq INTEGER PRIMARY KEY, token TEXT UNIQUE, trace BLOB);"
            "CREATE TABLE throws (throw BLOB);"
        )

    def close(self) -> None:
        self._store.close()

    def has_token(self, token: str) -> bool:
        return bool(self._store.execute("SELECT 1 FROM traces WHERE token = ?", [token]).fetchone())

    def note(self, seq: int, token: str, trace: Trace) -> None:
        self._store.execute("INSERT INTO traces VALUES (?, ?, ?)", [seq, token, json.encode(trace)])

    def trace_of(self, seq: int) -> Trace:
        """An entry that there never was has no parts and no dice."""
        row = self._store.execute("SELECT trace FROM traces WHERE seq = ?", [seq]).fetchone()
        return json.decode(row[0], type=Trace) if row else Trace([], [])

    def hold(self, throw: Throw) -> None:
        self._store.execute("INSERT INTO throws VALUES (?)", [json.encode(throw)])

    def release(self) -> Iterator[Throw]:
        """The throws that were held, which are then forgotten."""
        for (throw,) in self._store.execute("SELECT throw FROM throws ORDER BY rowid"):
            yield json.decode(throw, type=Throw)
        self._store.execute("DELETE FROM throws")
