"""Reading `DATABASE_URL`. It holds a password, so no refusal quotes it."""

from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

from sessions.engine.refusals import Refusal

_SHAPE = "postgresql://USER:PASSWORD@HOST:PORT/NAME"
_UNREADABLE = (
    f"DATABASE_URL cannot be read. Write it as {_SHAPE}, with any of / ? # @ % [ ] in the "
    "password percent-encoded."
)
# Both ends notice within half a minute that the other has gone without a word. Otherwise a lost
# server would hold a thread, and a lost host a campaign's lock, for hours.
_CLIENT = {
    "application_name": "gmtools",
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}
_SERVER = {
    "tcp_keepalives_idle": 10,
    "tcp_keepalives_interval": 5,
    "tcp_keepalives_count": 3,
    "lock_timeout": "20s",
    # A writer that has waited for a campaign's lock must see what the last one wrote.
    "default_transaction_isolation": r"read\ committed",
}


def database(url: str) -> dict[str, Any]:
    """Django's settings for the database that the URL names."""
    parsed = _parsed(url.strip())
    if not find_spec("psycopg"):
        raise Refusal(
            "DATABASE_URL is set, but psycopg is not installed. Install gmtools with its "
            "`postgres` extra: in a checkout, pip install '.[postgres]'."
        )
    own = parsed.get("OPTIONS", {})
    flags = [*(f"-c {name}={value}" for name, value in _SERVER.items()), own.get("options", "")]
    options = _CLIENT | own | {"options": " ".join(flags)}
    return {**parsed, "ENGINE": "gmtools.postgresql", "OPTIONS": options}


def _parsed(url: str) -> dj_database_url.DBConfig:
    if not url.startswith(("postgres://", "postgresql://")):
        raise Refusal(f"DATABASE_URL must look like {_SHAPE}. For SQLite, leave it unset.")
    try:
        parts = urlsplit(url)
        parsed = dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True)
    except ValueError:
        raise Refusal(_UNREADABLE) from None
    # The password was cut at a slash, say, and an error would show its pieces as other things.
    if "@" in parts.path + parts.query + parts.fragment:
        raise Refusal(_UNREADABLE)
    if not parsed.get("NAME"):
        raise Refusal(f"DATABASE_URL names no database. Write it as {_SHAPE}.")
    return parsed
