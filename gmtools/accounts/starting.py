"""Who may start a campaign: anyone, or those who know the operator's passphrase.

A list of usernames would not do: whoever registered a listed name first would be let in.
"""

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare, salted_hmac

_PROOF = "may_start"


def may_start(request: HttpRequest) -> bool:
    return not settings.GMTOOLS_START_PASSPHRASE or _is_right(request.session.get(_PROOF, ""))


def unlock(request: HttpRequest, passphrase: str) -> bool:
    """Let this browser start campaigns, if the passphrase is right and until it is changed."""
    proof = _proof_of(passphrase)
    if is_right := _is_right(proof):
        request.session.cycle_key()
        request.session[_PROOF] = proof
        request.session.save()
    return is_right


def _is_right(proof: str) -> bool:
    return constant_time_compare(proof, _proof_of(settings.GMTOOLS_START_PASSPHRASE))


def _proof_of(passphrase: str) -> str:
    return salted_hmac(__name__, passphrase, algorithm="sha256").hexdigest()
