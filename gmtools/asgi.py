"""Plain synchronous Django in a small pool of threads, inside the wrapper that serves streams."""

import os
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.db import connection

from gmtools.open_files import make_room_for_streams

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gmtools.settings")
pages: Any = get_wsgi_application()

# These need the models loaded.
from gmtools.guards.gateway import Gateway  # noqa: E402
from sessions.live.streams import Streams  # noqa: E402

application = Streams(Gateway(pages, threads=4), room=make_room_for_streams())

if connection.vendor == "postgresql":
    from sessions.live import relay

    relay.start()
