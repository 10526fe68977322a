"""What only a server on PostgreSQL meets."""

import os
import socket
from contextlib import closing
from urllib.parse import urlsplit

import psycopg
import pytest

from sessions.live import relay
from tests.databases import CLUSTER, PostgreSQL
from tests.remote import Table, seqs
from tests.server import Server, gmtools

pytestmark = pytest.mark.postgresql


@pytest.mark.parametrize("statement", ["TRUNCATE play_entry CASCADE", "TRUNCATE play_seat CASCADE"])
def test_the_log_cannot_be_truncated(server, statement):
    with pytest.raises(psycopg.IntegrityError, match="append-only"):
        server.sql(statement)


def test_cut_connections_are_replaced_before_anyone_notices(server, stack):
    table = Table(server, stack)
    events = table.follow(table.ada, after=2)
    assert seqs(events, 1) == [3]
    assert server.database.cut("gmtools") > 0
    assert [table.move(table.gm, "dice", dice="d6").status_code for _ in range(8)] == [204] * 8
    assert seqs(events, 8) == list(range(4, 12))


def test_play_resumes_when_a_lost_database_is_back(tmp_path, database, stack):
    table = Table(stack.enter_context(Server(tmp_path, database=database)), stack)
    events = table.follow(table.ada, after=2)
    assert seqs(events, 1) == [3]
    with database.out_of_reach():
        assert table.gm.get("/health/").status_code == 503
        refused = table.move(table.gm, "dice", dice="d6")
        assert (refused.status_code, "cannot reach its database" in refused.text) == (503, True)
    assert table.gm.get("/health/").json() == {"status": "ok"}
    table.move(table.gm, "dice", dice="d6")
    assert seqs(events, 1) == [4]


def test_a_listener_gives_up_on_a_line_that_has_gone_silent(monkeypatch):
    monkeypatch.setattr(relay, "QUIET_SECONDS", 0.01)
    mute, never_read = socket.socketpair()
    with mute, never_read, closing(psycopg.connect(CLUSTER, autocommit=True)) as line:
        os.dup2(mute.fileno(), line.fileno())
        with pytest.raises(TimeoutError, match="stopped answering"):
            relay._listen(line.pgconn)


def test_a_database_that_cannot_hold_every_letter_is_refused(tmp_path):
    with closing(PostgreSQL("ENCODING LATIN1 LOCALE 'C' TEMPLATE template0")) as latin:
        result = gmtools(tmp_path, "check", DATABASE_URL=latin.url)
    assert (result.returncode, "its encoding is LATIN1" in result.stderr) == (2, True)


def test_a_refused_sign_in_is_told_without_its_password(tmp_path):
    cluster = urlsplit(CLUSTER)
    url = f"postgresql://nobody:hunter2@{cluster.netloc.rpartition('@')[2]}/postgres"
    result = gmtools(tmp_path, "serve", "--port", "0", DATABASE_URL=f"{url}?{cluster.query}")
    assert (result.returncode, '"nobody"' in result.stderr) == (2, True)
    assert "hunter2" not in result.stdout + result.stderr
