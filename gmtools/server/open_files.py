"""Raises the limit on open files, often 1,024 or fewer, since each stream holds a socket."""

import sys
from contextlib import suppress

MOST_STREAMS = 20_000
# Left for pages, static files and the database, even when no more streams fit.
SPARE_FILES = 200


def raise_open_file_limit() -> int:
    """Raise this process's limit as far as is allowed, and return how many streams then fit."""
    if sys.platform == "win32":
        return MOST_STREAMS
    from resource import RLIM_INFINITY, RLIMIT_NOFILE, getrlimit, setrlimit

    limits = getrlimit(RLIMIT_NOFILE)
    allowed, most = (sys.maxsize if each == RLIM_INFINITY else each for each in limits)
    if allowed < (wanted := min(most, 2 * MOST_STREAMS)):
        with suppress(ValueError, OSError):
            setrlimit(RLIMIT_NOFILE, (wanted, limits[1]))
            allowed = wanted
    return min(MOST_STREAMS, max(allowed - SPARE_FILES, allowed // 2))
