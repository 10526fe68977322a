"""Settings. What an operator may change comes from environment variables."""

from pathlib import Path

from gmtools.settings.guards import *  # noqa: F403
from gmtools.settings.hosting import *  # noqa: F403

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "crispy_forms",
    "django_htmx",
    "template_partials",
    "sessions",
    "characters",
    "gmtools",
]
ROOT_URLCONF = "gmtools.urls"
# A random table may be 2 MB, and URL-encoding makes up to three bytes of each.
DATA_UPLOAD_MAX_MEMORY_SIZE = 7 * 2**20

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# A wheel carries templates and static files inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent.parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": ["django.template.context_processors.request"]},
    }
]
CRISPY_TEMPLATE_PACK = "forms"
CRISPY_ALLOWED_TEMPLATE_PACKS = ["forms"]
STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

TIME_ZONE = "UTC"
USE_I18N = False
