"""Bodies that stall, break off or state no length, and readers that stop reading."""

import asyncio
import json
import re
import socket
from http.client import HTTPResponse

import pytest
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections

from gmtools.server import gateway
from gmtools.server.gateway import PIECE_BYTES, Gateway
from tests.remote import Table
from tests.server import Server

MB = 10**6


@pytest.fixture
def table(server, stack):
    return Table(server, stack)


def begins(table, path, headers, body=b""):
    """Send only this much of a POST from the GM's browser."""
    address = ("127.0.0.1", table.server.port)
    connection = table.stack.enter_context(socket.create_connection(address, timeout=60))
    headers = {
        "Host": "127.0.0.1",
        "Cookie": "; ".join(f"{name}={value}" for name, value in table.gm.cookies.items()),
        "X-CSRFToken": table.gm.cookies["gmtools_csrf"],
        "Content-Type": "application/x-www-form-urlencoded",
        **headers,
    }
    head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    connection.sendall(f"POST {path} HTTP/1.1\r\n{head}\r\n".encode() + body)
    return connection


def answer(connection):
    (response := HTTPResponse(connection)).begin()
    return response.status, response.read().decode()


def test_stalled_bodies_hold_up_nobody_and_are_saved_when_they_end(table):
    talk, stalled = table.url("move", "talk"), []
    for number in range(8):
        body = f"token=stalled-stalled-{number}&words=Hold the door".encode()
        stalled.append(begins(table, talk, {"Content-Length": len(body)}, body[:-5]))
    assert table.move(table.ada, "talk", words="Still here").is_success
    for connection in stalled:
        connection.sendall(b" door")
        assert answer(connection)[0] < 300
    assert table.gm.get(table.url("download-csv")).text.count("Hold the door") == 8


def test_a_body_that_is_cut_off_saves_nothing(table):
    body = b"token=cut-off-cut-off-cut-off&words=Kill the king's rats"
    connection = begins(table, table.url("move", "talk"), {"Content-Length": len(body)}, body[:-7])
    connection.shutdown(socket.SHUT_WR)
    assert connection.recv(1) == b""
    # With the same token, this would be refused if the first had been saved.
    again = begins(table, table.url("move", "talk"), {"Content-Length": len(body)}, body)
    assert answer(again)[0] < 300
    assert table.gm.get(table.url("download-csv")).text.count("Kill the king") == 1


def test_a_chunked_api_call_is_read(table):
    page = table.ada.submit(table.url("tokens"), name="Bot", scope="play")
    bearer = {"Authorization": "Bearer " + re.search(r"gmt_[\w-]{20,}", page.text)[0]}
    chunks = iter([b'{"dice": "2d', b'1+5"}'])
    response = table.visitor().post("/api/v1/rolls", content=chunks, headers=bearer)
    assert response.request.headers["Transfer-Encoding"] == "chunked"
    assert (response.is_success, "= 7" in response.text) == (True, True)


def test_too_large_a_body_is_refused_before_it_is_sent(table):
    stated = begins(table, "/api/v1/rolls", {"Content-Length": 8 * MB})
    assert answer(stated) == (413, json.dumps({"detail": "A request may be 7 MB."}))
    status, said = answer(begins(table, "/import/", {"Content-Length": 501 * MB}))
    assert (status, said[:25]) == (413, "The limit here is 500 MB.")
    chunks = {"Transfer-Encoding": "chunked"}, b"ffffffff\r\n" + b"a" * 8 * MB
    status, said = answer(begins(table, "/", *chunks))
    assert (status, said[:19]) == (413, "A pack may be 2 MB.")
    unending = begins(table, table.url("move", "dice"), *chunks)
    assert answer(unending) == (413, "A request may be 7 MB.")


def test_an_import_may_be_larger_than_any_other_body(table):
    padded = table.gm.get(table.url("export-campaign")).content + b" " * 8 * MB
    headers = {"X-CSRFToken": table.gm.cookies["gmtools_csrf"]}
    assert table.gm.post("/import/", files={"file": padded}, headers=headers).status_code == 302


def test_a_large_import_is_not_read_from_someone_who_may_not_start_a_campaign(tmp_path, database):
    with (
        Server(tmp_path, database=database, GMTOOLS_START_PASSPHRASE="mellon") as server,
        socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection,
    ):
        head = "POST /import/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 400000000\r\n\r\n"
        connection.sendall(head.encode())
        assert answer(connection)[0] == 403


class Client:
    """One side of an ASGI connection, which sends these chunks and then stalls."""

    def __init__(self, *chunks, ends=False, reads=True):
        self.messages, self.got, self.reads = asyncio.Queue(), [], reads
        self.is_answered = asyncio.Event()
        for chunk in chunks:
            self.messages.put_nowait({"type": "http.request", "body": chunk, "more_body": True})
        if ends:
            self.messages.put_nowait({"type": "http.request"})

    async def asks(self, app):
        scope = {"method": "POST", "path": "/api/v1/rolls", "query_string": b""}
        await app(scope | {"http_version": "1.1", "headers": []}, self.messages.get, self._take)
        return self.got[0]["status"], b"".join(each.get("body", b"") for each in self.got)

    async def _take(self, message):
        self.got.append(message)
        self.is_answered.set()
        if message.get("more_body") and not self.reads:
            await asyncio.Future()


@pytest.fixture
def pages():
    """These requests use no database, and must leave the other tests' connection alone."""
    for signal in (both := [signals.request_started, signals.request_finished]):
        signal.disconnect(close_old_connections)
    yield Gateway(WSGIHandler(), threads=1)
    for signal in both:
        signal.connect(close_old_connections)


@pytest.mark.parametrize("limit", ["PAUSE_SECONDS", "BODY_SECONDS"])
def test_a_body_that_takes_too_long_is_given_up(pages, monkeypatch, limit):
    monkeypatch.setattr(gateway, limit, 0)
    status, said = asyncio.run(Client(b"{").asks(pages))
    assert (status, json.loads(said)["detail"][:26]) == (408, "It took too long to arrive")


def test_large_bodies_share_a_limited_room_and_give_it_back(pages, monkeypatch):
    monkeypatch.setattr(gateway, "DISK_BYTES", 3 * PIECE_BYTES)

    async def statuses():
        large = b" " * 2 * PIECE_BYTES
        stalled = asyncio.create_task((first := Client(large)).asks(pages))
        await asyncio.sleep(0)
        found = [await Client(body, ends=True).asks(pages) for body in (large, b"{}")]
        first.messages.put_nowait({"type": "http.request"})
        found += [await stalled, await Client(large, ends=True).asks(pages)]
        return [status for status, _ in found]

    assert asyncio.run(statuses()) == [503, 401, 401, 401]


def test_garbage_is_collected_after_enough_large_bodies(pages, monkeypatch):
    monkeypatch.setattr(gateway, "COLLECT_AFTER_BYTES", 3 * PIECE_BYTES)
    monkeypatch.setattr(gateway.gc, "collect", lambda: collected.append(number))
    collected = []
    for number, pieces in enumerate([2, 1, 1, 2, 2, 2]):  # noqa: B007
        asyncio.run(Client(b" " * pieces * PIECE_BYTES, ends=True).asks(pages))
    assert collected == [3, 5]


class Download:
    """A WSGI application whose every answer is a hundred pieces long."""

    def __init__(self):
        self.made = self.closed = 0

    def __call__(self, environ, start_response):
        start_response("200 OK", [])
        try:
            for _ in range(100):
                self.made += 1
                yield b"a" * PIECE_BYTES
        finally:
            self.closed += 1


def test_a_reader_who_stops_holds_no_thread_and_nothing_is_made_ahead_for_them():
    app = Gateway(download := Download(), threads=1)

    async def another_is_served():
        stalled = asyncio.create_task((slow := Client(ends=True, reads=False)).asks(app))
        await slow.is_answered.wait()
        assert await Client(ends=True).asks(app) == (200, b"a" * 100 * PIECE_BYTES)
        assert (download.made, stalled.done()) == (101, False)

    asyncio.run(another_is_served())


def test_a_reader_who_stops_is_dropped_without_an_end_that_would_look_whole(monkeypatch):
    monkeypatch.setattr(gateway, "READER_SECONDS", 0)
    slow, download = Client(ends=True, reads=False), Download()
    asyncio.run(slow.asks(Gateway(download, threads=1)))
    assert (download.made, download.closed, slow.got[-1]["more_body"]) == (1, 1, True)


def test_a_download_stops_when_its_reader_leaves():
    client, download = Client(ends=True), Download()
    client.messages.put_nowait({"type": "http.disconnect"})
    asyncio.run(client.asks(Gateway(download, threads=1)))
    assert (download.made, download.closed) == (2, 1)
