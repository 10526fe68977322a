"""Who may start a campaign, import one or take the demo's GM seat.

With a passphrase, it is those who know it. A server that is open to a network lets in only its
host's own browser and its GMs, and prints a link that lets in any other. Otherwise it is anyone.

A list of usernames would not do: whoever registered a listed name first would be let in.
"""

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare, salted_hmac

from sessions.models import Seat, new_code

_PROOF = "may_start"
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
    if _is_right(request.session.get(_PROOF, "")):
        return True
    if settings.GMTOOLS_START_PASSPHRASE:
        return False
    return _is_the_host(request) or Seat.objects.held_by(request.user).filter(is_gm=True).exists()


def unlock(request: HttpRequest, secret: str) -> bool:
    """Let this browser in, if that is the passphrase or the link's code and until it changes."""
    proof = _proof_of(secret)
    if is_right := _is_right(proof):
        request.session.cycle_key()
        request.session[_PROOF] = proof
        request.session.save()
    return is_right


def _is_the_host(request: HttpRequest) -> bool:
    """A proxy on this computer also comes from loopback, so any sign of one counts against."""
    port = request.META["SERVER_PORT"]
    return (
        request.META.get("REMOTE_ADDR") in _LOOPBACK
        and request.get_host() in (f"{name}:{port}" for name in ("localhost", "127.0.0.1", "[::1]"))
        and not any(name.lower().startswith(_PROXY_HEADERS) for name in request.headers)
        # No browser speaks this. nginx does, unless it is told otherwise.
        and request.META["SERVER_PROTOCOL"] != "HTTP/1.0"
    )


def _is_right(proof: str) -> bool:
    secrets = filter(None, (settings.GMTOOLS_START_PASSPHRASE, _link_code))
    return any(constant_time_compare(proof, _proof_of(secret)) for secret in secrets)


def _proof_of(secret: str) -> str:
    return salted_hmac(__name__, secret, algorithm="sha256").hexdigest()
