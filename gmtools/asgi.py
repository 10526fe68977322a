"""Plain synchronous Django in a small pool of threads, inside the wrapper that serves streams."""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gmtools.settings")
pages: Any = get_wsgi_application()

from sessions.live.streams import Streams  # noqa: E402 - it needs the models loaded.

application = Streams(WSGIMiddleware(pages, workers=4))
