"""How large a request's body may be, and what the gateway and Django tell each other about it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from sessions.engine.log.documents import MB

V = TypeVar("V", bound=Callable[..., Any])

# The key in the WSGI environ that says why a request has come without its body.
UNREAD = "gmtools.unread"
# The header of a 100 answer that tells the gateway how many bytes it may read.
READ_UP_TO = "x-gmtools-read-up-to"


class Unread(Enum):
    LARGE = auto()
    LATE = auto()
    NO_ROOM = auto()


@dataclass(frozen=True)
class Upload:
    """A decorator that gives a view its own limit, in bytes, and its own words for going over it.

    `refusal` is asked before a body over the usual limit is read, and may answer in its place.
    """

    largest: int
    advice: str
    refusal: Callable[[HttpRequest], HttpResponse | None] = lambda request: None

    def __call__(self, view: V) -> V:
        vars(view)["upload"] = self
        return view


def upload_of(view: object) -> Upload:
    usual = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    return getattr(view, "upload", None) or Upload(usual, f"A request may be {usual // MB} MB.")
