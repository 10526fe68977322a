"""Decides who may start a campaign, import one or take the demo's GM seat.

If a passphrase is set, only those who know it may. Otherwise a server that is open to a network
lets in its host's own browser and its GMs, and prints a link that lets in any other browser. Any
other server lets in everyone.

A list of usernames would not do: whoever registered a listed name first would be let in.
"""

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare, salted_hmac

from sessions.models import Seat, new_code

_SESSION_KEY = "may_start"
_SALT = "gmtools.accounts.starting"  # Stored sessions depend on it.
_LOOPBACK = ("127.0.0.1", "::1")
_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-", "x-real-ip")

# The code in the printed link. It is empty unless the server is open to a network.
_link_code = ""


def restrict() -> str:
    """Keep strangers out for as long as this process runs, and return the link's code."""
    global _link_code
    _link_code = new_code()
    return _link_code


def may_start(request: HttpRequest) -> bool:
    if not (settings.GMTOOLS_START_PASSPHRASE or _link_code):
        return True
    if _is_valid(request.session.get(_SESSION_KEY, "")):
        return True
    if settings.GMTOOLS_START_PASSPHRASE:
        return False
    return (
        _is_host_browser(request) or Seat.objects.held_by(request.user).filter(is_gm=True).exists()
    )


def unlock(request: HttpRequest, secret: str) -> bool:
    """Check a passphrase or link code. A right one lets this browser in until it changes."""
    if is_valid := _is_valid(digest := _digest(secret)):
        request.session.cycle_key()
        request.session[_SESSION_KEY] = digest
        request.session.save()
    return is_valid


def _is_host_browser(request: HttpRequest) -> bool:
    """Return whether the request comes from this computer, with no sign of a proxy."""
    port = request.META["SERVER_PORT"]
    return (
        request.META.get("REMOTE_ADDR") in _LOOPBACK
        and request.get_host() in (f"{name}:{port}" for name in ("localhost", "127.0.0.1", "[::1]"))
        and not any(name.lower().startswith(_PROXY_HEADERS) for name in request.headers)
        # No browser speaks HTTP/1.0, but nginx does by default.
        and request.META["SERVER_PROTOCOL"] != "HTTP/1.0"
    )


def _is_valid(digest: str) -> bool:
    secrets = filter(None, (settings.GMTOOLS_START_PASSPHRASE, _link_code))
    return any(constant_time_compare(digest, _digest(secret)) for secret in secrets)


def _digest(secret: str) -> str:
    return salted_hmac(_SALT, secret, algorithm="sha256").hexdigest()
