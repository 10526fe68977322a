"""Answers requests that are too large, too slow or too frequent."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from http import HTTPStatus
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from gmtools.middleware.errors import error_response
from sessions.engine.log.documents import MB
from sessions.limits import TooMany

V = TypeVar("V", bound=Callable[..., Any])

# The key in the WSGI environ that says why a request has come without its body.
UNREAD_KEY = "gmtools.unread"
# The header of a 100 response that tells the gateway how many bytes it may read.
READ_UP_TO_HEADER = "x-gmtools-read-up-to"


class UnreadReason(Enum):
    LARGE = auto()  # It is over the usual limit, and the gateway asks whether to go on.
    LATE = auto()  # It took too long to arrive.
    NO_ROOM = auto()  # There is no disk space for it.


@dataclass(frozen=True)
class UploadLimit:
    """A decorator that gives a view its own limit on the size of a request's body."""

    max_bytes: int
    advice: str  # Shown when a body is larger.
    # Called before a body over the usual limit is read. It may return a response to refuse it.
    check: Callable[[HttpRequest], HttpResponse | None] = lambda request: None

    def __call__(self, view: V) -> V:
        vars(view)["upload_limit"] = self
        return view


class LimitsMiddleware(MiddlewareMixin):
    """Answers for a view that hits a limit. It must precede the CSRF check, which reads bodies."""

    def process_view(self, request: HttpRequest, view: Any, *args: Any) -> HttpResponse | None:
        size = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        usual = UploadLimit(size, f"A request may be {size // MB} MB.")
        limit: UploadLimit = getattr(view, "upload_limit", usual)
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > limit.max_bytes:
            return error_response(request, 413, "That is too large", limit.advice)
        match request.META.get(UNREAD_KEY):
            case UnreadReason.LARGE:
                headers = {READ_UP_TO_HEADER: str(limit.max_bytes)}
                proceed = HttpResponse(status=HTTPStatus.CONTINUE, headers=headers)
                return limit.check(request) or proceed
            case UnreadReason.LATE:
                cause = "It took too long to arrive, so nothing was saved. Send it again."
                response = error_response(request, 408, "That did not arrive", cause)
                response["Connection"] = "close"
                return response
            case UnreadReason.NO_ROOM:
                cause = "The server has no room for an upload just now, so nothing was saved."
                return error_response(request, 503, "That did not arrive", cause, wait=30)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, TooMany):
            return error_response(request, 429, "Not so fast", str(error), wait=error.wait)
        return None
