"""Where the data is kept, and how the server is reached."""

import os

from django.utils.functional import lazy

from gmtools import addresses, folder
from gmtools.postgresql import sharing, url

DEBUG = os.environ.get("GMTOOLS_DEBUG") == "1"

_address = addresses.public(os.environ.get("GMTOOLS_ADDRESS", ""))
_has_tls = _address.scheme == "https"
# Where other people's devices reach this server. Invite and recovery links carry it.
GMTOOLS_ADDRESS = _address.geturl()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *os.environ.get("GMTOOLS_HOSTS", "").split()]
if _host := _address.hostname:
    ALLOWED_HOSTS.append(f"[{_host}]" if ":" in _host else _host)
    CSRF_TRUSTED_ORIGINS = [GMTOOLS_ADDRESS]

# uvicorn takes the client's address and scheme from these alone, so Django reads neither header.
GMTOOLS_PROXIES = addresses.proxies(
    os.environ.get("GMTOOLS_PROXIES", "127.0.0.1 ::1" if _has_tls else "")
)
if _has_tls:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _address.netloc
    SECURE_REDIRECT_EXEMPT = [r"^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # HSTS for subdomains, and preloading, would bind sites that are not ours to speak for.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

if _url := os.environ.get("DATABASE_URL"):
    DATABASES = {"default": url.database(_url)}
    SECRET_KEY: str = lazy(sharing.secret_key, str)()
else:
    SECRET_KEY = folder.secret_key(folder.prepared())
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder.database(),
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # A deferred transaction fails, instead of waiting, when it meets another writer.
                "transaction_mode": "IMMEDIATE",
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
                "timeout": 20,
            },
        }
    }
