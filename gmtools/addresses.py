"""Reading the variables that say how the server is reached."""

from contextlib import suppress
from ipaddress import ip_network
from urllib.parse import SplitResult, urlsplit

from sessions.engine.refusals import Refusal


def public(address: str) -> SplitResult:
    """`GMTOOLS_ADDRESS`, as a browser would write it in an Origin header. It may be empty."""
    with suppress(ValueError):
        parts = urlsplit(address.strip().rstrip("/").lower())
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        if not any(parts) or (is_web and not any(parts[2:]) and parts.username is None):
            usual_port = ":443" if parts.scheme == "https" else ":80"
            return parts._replace(netloc=parts.netloc.removesuffix(usual_port))
    raise Refusal(
        "GMTOOLS_ADDRESS must be a scheme and a host with no path, such as "
        "https://table.example.org or http://192.168.1.20:8020."
    )


def proxies(listed: str) -> list[str]:
    """`GMTOOLS_PROXIES`. uvicorn would take a misspelt one for a name, and silently never match."""
    try:
        return [str(ip_network(each)) for each in listed.replace(",", " ").split()]
    except ValueError as error:
        raise Refusal(
            f"GMTOOLS_PROXIES takes IP addresses and networks, such as 10.0.0.0/24: {error}."
        ) from error
