"""Rate limits. Each process keeps its own counts, in memory."""

import threading
import time
from dataclasses import dataclass
from ipaddress import IPv6Network, ip_address
from math import ceil

from django.conf import settings
from django.http import HttpRequest
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from sessions.engine.text import counted

counts = MemoryStorage()
_limiter = FixedWindowRateLimiter(counts)
_lock = threading.Lock()


class TooMany(Exception):
    """A rate limit has been reached. The message is fit to show to the user."""

    def __init__(self, what: str, wait: int) -> None:
        number, unit = (wait, "second") if wait <= 90 else (ceil(wait / 60), "minute")
        super().__init__(f"Too many {what}. Try again in {counted(number, unit)}.")
        self.wait = wait  # In seconds.


@dataclass(frozen=True)
class Limit:
    name: str  # The key of its rate in the GMTOOLS_LIMITS setting.
    what: str  # Completes the message "Too many …".

    def count(self, who: object) -> None:
        """Count one use by `who`, and raise `TooMany` if that is over the limit."""
        if (rate := settings.GMTOOLS_LIMITS.get(self.name)) is None:
            return
        with _lock:
            if _limiter.hit(rate, self.name, str(who)):
                return
            ends_at = _limiter.get_window_stats(rate, self.name, str(who)).reset_time
        raise TooMany(self.what, max(1, ceil(ends_at - time.time())))


SIGN_INS = Limit("sign-ins", "tries at a password from this network")
PASSWORDS = Limit("passwords", "tries at this username's password")
JOINS = Limit("joins", "tries to join from this network")
STARTS = Limit("starts", "campaigns started from this network")
RECOVERIES = Limit("recoveries", "recovery links tried from this network")
BAD_TOKENS = Limit("bad-tokens", "unknown tokens from this network")
WRITES = Limit("writes", "rolls and changes from this seat")
STREAMS = Limit("streams", "connections to the live log")
API_CALLS = Limit("api", "API calls from this seat")


def network_of(request: HttpRequest) -> str:
    """Return the client's IPv4 address, or its IPv6 network, since one household has a /64."""
    sent: str = request.META.get("REMOTE_ADDR", "")
    try:
        address = ip_address(sent)
    except ValueError:
        return sent
    if address.version == 4:
        return sent
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
