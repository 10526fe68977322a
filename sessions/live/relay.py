"""A thread that wakes this process's streams when any process commits to PostgreSQL."""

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
            with closing(psycopg.connect(**settings, autocommit=True)) as conn:
                conn.execute(f"LISTEN {wakeups.CHANNEL}")
                pause = FIRST_PAUSE
                # Notifications sent while disconnected are lost, so every stream rereads the log.
                wakeups.notify(wakeups.EVERY_CAMPAIGN)
                _listen(conn.pgconn)
        except (psycopg.Error, OSError) as error:
            if pause == FIRST_PAUSE:
                _log.warning("Live updates wait for PostgreSQL: %s", error)
        time.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE)


def _listen(conn: PGconn) -> NoReturn:
    """Pass on notifications, and ping a quiet connection to find out whether it is dead.

    This uses libpq directly, because psycopg would wait for the answer with no time limit.
    """
    is_pinging = False
    with selectors.DefaultSelector() as selector:
        selector.register(conn.socket, selectors.EVENT_READ)
        while True:
            if selector.select(QUIET_SECONDS):
                conn.consume_input()
                while is_pinging and not conn.is_busy():
                    is_pinging = conn.get_result() is not None
                while notification := conn.notifies():
                    if notification.extra.isdigit():
                        wakeups.notify(int(notification.extra))
            elif is_pinging:
                raise TimeoutError("it has stopped answering")
            else:
                conn.send_query(b"SELECT 1")
                is_pinging = True
