"""What stands between a request and its view, and what the server says of it."""

import os

from csp.constants import NONE, SELF

from gmtools.guards.rates import rates

MIDDLEWARE = [
    # These two come first, so that no error page, redirect or file goes without them.
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.security.SecurityMiddleware",
    # Above WhiteNoise, which does not compress the files that it finds in place.
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "gmtools.api.edge.edge",
    # Below WhiteNoise, so that their pages get the stylesheet.
    "gmtools.guards.hosts.check_host",
    "gmtools.guards.hosts.note_address",
    "gmtools.guards.outages.Outages",
    "gmtools.guards.failures.Limits",
    "gmtools.guards.cookies.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "sessions.visitors.renew_cookie",
]

X_FRAME_OPTIONS = "DENY"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# Cookies are shared by every port of a host, so Django's default names would clash.
SESSION_COOKIE_NAME = "gmtools_session"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
SESSION_ENGINE = "gmtools.guards.session_store"
CSRF_COOKIE_NAME = "gmtools_csrf"
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "gmtools.guards.failures.stale_form"

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]

# With one set, only those who know it can start or import a campaign.
GMTOOLS_START_PASSPHRASE = os.environ.get("GMTOOLS_START_PASSPHRASE", "").strip()
GMTOOLS_LIMITS = rates(os.environ.get("GMTOOLS_LIMITS", ""))

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"no_secrets": {"()": "gmtools.guards.logs.NoSecrets"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "filters": ["no_secrets"]}},
    "root": {"handlers": ["console"]},
    "loggers": {
        "django": {"handlers": ["console"], "level": "ERROR", "propagate": False},
        "django.server": {"handlers": ["console"], "level": "INFO", "propagate": False},
        # uvicorn installs a handler of its own, but leaves a logger's filters in place.
        "uvicorn.error": {"filters": ["no_secrets"]},
    },
}
