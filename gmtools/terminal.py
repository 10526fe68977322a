"""What the commands that read and write files share."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from tqdm import tqdm

from sessions.engine.log.copies import Watch
from sessions.engine.refusals import Refusal


def bar(label: str) -> Watch:
    """A progress bar on standard error, if that is a terminal."""

    def watch(entries: Iterable[Any], count: int) -> Iterable[Any]:
        return tqdm(entries, label, count, leave=False, unit=" entries", disable=None)

    return watch


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Whatever goes wrong is said of this file."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}.") from error
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from refusal


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    """For reading more than once, which a pipe does not allow."""
    with naming(path):
        file = path.open("rb")
    with file:
        if file.seekable():
            yield file
            return
        with tempfile.TemporaryFile() as kept:
            shutil.copyfileobj(file, kept)
            yield kept


@contextmanager
def created(path: Path) -> Iterator[Path]:
    """A private draft, which takes the name once it is whole. It replaces no other file."""
    with naming(path):
        if os.path.lexists(path):
            raise Refusal("It is there already. Choose another name, or remove it first.")
        path.touch(mode=0o600, exist_ok=False)
        try:
            with tempfile.TemporaryDirectory(dir=path.parent, prefix=".gmtools-") as folder:
                (draft := Path(folder, path.name)).touch(mode=0o600)
                yield draft
                with draft.open("rb+") as file:
                    os.fsync(file.fileno())
                draft.replace(path)
        except BaseException:
            path.unlink()
            raise
