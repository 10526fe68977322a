"""Ringing this process's bell for what any process commits to PostgreSQL."""

import logging
import selectors
import threading
import time
from contextlib import closing
from typing import NoReturn

import psycopg
from django.db import connection
from psycopg.pq.abc import PGconn

from sessions.storage import wakeups

NAME = "gmtools listener"
QUIET_SECONDS = 5
FIRST_PAUSE, LONGEST_PAUSE = 0.05, 2.0

_log = logging.getLogger(__name__)


def start() -> None:
    threading.Thread(target=_keep_listening, name="relay", daemon=True).start()


def _keep_listening() -> NoReturn:
    settings = connection.get_connection_params() | {"application_name": NAME}
    pause = FIRST_PAUSE
    while True:
        try:
            with closing(psycopg.connect(**settings, autocommit=True)) as line:
                line.execute(f"LISTEN {wakeups.CHANNEL}")
                pause = FIRST_PAUSE
                # Nothing is kept for a listener that was away, but the log has it all.
                wakeups.notify(wakeups.EVERY_CAMPAIGN)
                _listen(line.pgconn)
        except (psycopg.Error, OSError) as error:
            if pause == FIRST_PAUSE:
                _log.warning("Live updates wait for PostgreSQL: %s", error)
        time.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE)


def _listen(line: PGconn) -> NoReturn:
    """A quiet line is asked a question, to tell it from a dead one.

    This speaks to libpq directly, because psycopg would wait for the answer with no time limit.
    """
    is_asked = False
    with selectors.DefaultSelector() as selector:
        selector.register(line.socket, selectors.EVENT_READ)
        while True:
            if selector.select(QUIET_SECONDS):
                line.consume_input()
                while is_asked and not line.is_busy():
                    is_asked = line.get_result() is not None
                while notice := line.notifies():
                    if notice.extra.isdigit():
                        wakeups.notify(int(notice.extra))
            elif is_asked:
                raise TimeoutError("it has stopped answering")
            else:
                line.send_query(b"SELECT 1")
                is_asked = True
