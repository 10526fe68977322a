"""No hash covers a file's records, so they are tried out before they are kept."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DataError, IntegrityError

from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from characters.vitals import Vitals
from gmtools.transfers.covers import changed
from sessions.engine.audience import ONLOOKER


@contextmanager
def storing(what: str) -> Iterator[None]:
    """The database's own constraints have the last word."""
    try:
        yield
    except (IntegrityError, DataError, OverflowError) as error:
        cause = str(error).partition("\n")[0]
        raise changed(f"the database cannot hold {what} ({cause})") from error


@contextmanager
def playing(what: str) -> Iterator[None]:
    """Rules take for granted what their own moves ensure, and may fail in any way without it."""
    try:
        yield
    except (
        ArithmeticError,
        AssertionError,
        AttributeError,
        LookupError,
        StopIteration,
        TypeError,
        ValueError,
    ) as error:
        raise changed(f"{what} lacks something that the rules need") from error


def try_out(scene: Scene, sheet: Sheet) -> None:
    """A sheet that cannot be drawn would take every page that lists the party down with it."""
    with playing(f"the sheet of {sheet.name}"):
        Vitals.of(scene, sheet, ONLOOKER)
        scene.rules.panels(scene, sheet)
