"""Each stream is an open socket, and the usual allowance is 1,024 open files or fewer."""

import sys
from contextlib import suppress

MOST_STREAMS = 20_000
# Pages, static files and the database need some too, even when no more streams fit.
SPARE = 200


def make_room_for_streams() -> int:
    """Raise this process's allowance as far as it may, and say how many streams then fit."""
    if sys.platform == "win32":
        return MOST_STREAMS
    from resource import RLIM_INFINITY, RLIMIT_NOFILE, getrlimit, setrlimit

    limits = getrlimit(RLIMIT_NOFILE)
    allowed, most = (sys.maxsize if each == RLIM_INFINITY else each for each in limits)
    if allowed < (wanted := min(most, 2 * MOST_STREAMS)):
        with suppress(ValueError, OSError):
            setrlimit(RLIMIT_NOFILE, (wanted, limits[1]))
            allowed = wanted
    return min(MOST_STREAMS, max(allowed - SPARE, allowed // 2))
