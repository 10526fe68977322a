"""Reads and writes the files that are named on the command line, and shows progress."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from tqdm import tqdm

from sessions.engine.log.copies import Progress
from sessions.engine.refusals import Refusal


def progress_bar(label: str) -> Progress:
    """Return a function that draws a progress bar on standard error, if that is a terminal."""
    return lambda entries, count: tqdm(
        entries, label, count, leave=False, unit=" entries", disable=None
    )


@contextmanager
def errors_about(path: Path) -> Iterator[None]:
    """Turn any file error or refusal into a refusal that names the file."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}.") from error
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from refusal


@contextmanager
def open_seekable(path: Path) -> Iterator[IO[bytes]]:
    """Open a file that can be read more than once. A pipe is copied to a temporary file first."""
    with errors_about(path):
        file = path.open("rb")
    with file:
        if file.seekable():
            yield file
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(file, copy)
            yield copy


@contextmanager
def create_atomically(path: Path) -> Iterator[Path]:
    """Yield a private temporary file, and rename it to `path` on success. `path` must be new."""
    with errors_about(path):
        if os.path.lexists(path):
            raise Refusal("It is there already. Choose another name, or remove it first.")
        path.touch(mode=0o600, exist_ok=False)
        try:
            with tempfile.TemporaryDirectory(dir=path.parent, prefix=".gmtools-") as folder:
                (temp := Path(folder, path.name)).touch(mode=0o600)
                yield temp
                with temp.open("rb+") as file:
                    os.fsync(file.fileno())
                temp.replace(path)
        except BaseException:
            path.unlink()
            raise
