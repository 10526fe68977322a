"""Answers with a 503 that names the cause while the disk is full or the database is lost."""

from collections.abc import Callable, Iterator
from pathlib import Path

from django.db import DatabaseError, InterfaceError, InternalError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.utils.log import log_response

from gmtools.middleware.errors import error_response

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


class OutageMiddleware:
    """Reports outages. Every write is one transaction, so nothing needs tidying up afterwards."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response
        self._file = Path(connection.settings_dict["NAME"])
        # An in-memory database has no file, and so no id.
        self._file_id = _file_id(self._file) if connection.vendor == "sqlite" else None

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # SQLite would go on writing to a file that has been deleted, and report success.
        if self._file_id and (now := _file_id(self._file)) != self._file_id:
            what = "replaced" if now else "moved or deleted"
            return _unavailable(request, _REPLACED if now else _LOST, f"{self._file} was {what}")
        return self._get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not (outages := [each for each in _exception_chain(error) if _is_outage(each)]):
            return None
        # The earliest error is the cause. A rollback that then fails says nothing useful.
        detail = str(outages[-1]).partition("\n")[0]
        cause = next((text for phrase, text in _CAUSES.items() if phrase in detail), _LOST)
        return _unavailable(request, cause, detail)


def _unavailable(request: HttpRequest, cause: str, detail: str) -> HttpResponse:
    message = f"{cause} Nothing was half done. Tell whoever runs it, then try again."
    heading = "The table is out of reach"
    response = error_response(request, 503, heading, message, wait=RETRY_SECONDS)
    log_response("%s (%s) at %s", cause, detail, request.path, response=response, request=request)
    return response


def _exception_chain(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__context__


def _is_outage(error: BaseException) -> bool:
    # A damaged SQLite file is a bare DatabaseError. Those that Django itself raises have no cause.
    is_damage = type(error) is DatabaseError and error.__cause__ is not None
    return is_damage or isinstance(error, OperationalError | InterfaceError | InternalError)


def _file_id(file: Path) -> tuple[int, int] | None:
    try:
        stat = file.stat()
    except OSError:
        return None
    return stat.st_dev, stat.st_ino
