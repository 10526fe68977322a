"""A full disk or a lost database: a 503 that names it, for as long as it lasts."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.db import DatabaseError, InterfaceError, InternalError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.utils.log import log_response

from gmtools.guards.failures import View, failure

RETRY_SECONDS = 5

_FULL = "The server's disk is full, so nothing can be saved until there is room."
_UNWRITABLE = "The server cannot write to its disk, which may be full."
_LOST = "The server cannot reach its database."
_REPLACED = "The server's database file has been replaced, so the server needs restarting."
_CAUSES = {
    "disk is full": _FULL,
    "No space left": _FULL,
    "disk I/O error": _UNWRITABLE,
    "readonly database": _UNWRITABLE,
    "database is locked": "Another program is holding the server's database.",
}


class Outages:
    """Middleware. Every write is one transaction, so there is nothing to tidy up afterwards."""

    def __init__(self, get_response: View) -> None:
        self._get_response = get_response
        self._file = _sqlite_file()
        self._identity = self._file and _identity_of(self._file)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # SQLite would go on writing to a file that has been deleted, and report success.
        if self._file and self._identity and (now := _identity_of(self._file)) != self._identity:
            what = "replaced" if now else "moved or deleted"
            return _unavailable(request, _REPLACED if now else _LOST, f"{self._file} was {what}")
        return self._get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not (outages := [each for each in _chain(error) if _is_outage(each)]):
            return None
        # The first is the cause: a rollback that fails in its turn says nothing of use.
        said = str(outages[-1]).partition("\n")[0]
        cause = next((told for sign, told in _CAUSES.items() if sign in said), _LOST)
        return _unavailable(request, cause, said)


def _unavailable(request: HttpRequest, cause: str, detail: str) -> HttpResponse:
    message = f"{cause} Nothing was half done. Tell whoever runs it, then try again."
    response = failure(request, 503, "The table is out of reach", message, wait=RETRY_SECONDS)
    log_response("%s (%s) at %s", cause, detail, request.path, response=response, request=request)
    return response


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__context__


def _is_outage(error: BaseException) -> bool:
    # A damaged SQLite file is a bare DatabaseError. Those that Django itself raises have no cause.
    is_damage = type(error) is DatabaseError and error.__cause__ is not None
    return is_damage or isinstance(error, OperationalError | InterfaceError | InternalError)


def _sqlite_file() -> Path | None:
    database: Any = connection
    is_a_file = database.vendor == "sqlite" and not database.is_in_memory_db()
    return Path(database.settings_dict["NAME"]) if is_a_file else None


def _identity_of(file: Path) -> tuple[int, int] | None:
    try:
        found = file.stat()
    except OSError:
        return None
    return found.st_dev, found.st_ino
