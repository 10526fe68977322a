"""The exceptions that stop a move, and tell the player why."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """The rules do not allow this. The message is for the player; `field` names the bad input."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class NotYours(Refusal):
    """This seat may not make that move."""


class NoSuchMove(Refusal):
    """The campaign's rules have no such move."""


class SecretRefusal(Refusal):
    """A refusal whose message only the GM may read."""


@contextmanager
def errors_on(field: str) -> Iterator[None]:
    """Show any refusal beside the form's input of that name."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(str(refusal), field=field) from refusal
