"""The real server on loopback, and clients that add as little as they can to its times."""

import http.client
import os
import re
import secrets
import selectors
import socket
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import perf_counter
from urllib.parse import urlencode

from benchmarks.tables import Player

HOST = "127.0.0.1"
PATIENCE = 30
# Long enough for the server to finish with streams that have just opened or closed.
SETTLING = 0.02
_CSRF = "c" * 32
_ENTRY_TOKEN = re.compile(rb'data-token="(\w+)"')


class Failed(Exception):
    """The server gave an answer that no figure should be built on."""


@dataclass(frozen=True)
class Server:
    port: int
    pid: int


@contextmanager
def serving() -> Iterator[Server]:
    command = [sys.executable, "-m", "gmtools", "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ) as process:
        try:
            assert process.stdout
            if not (address := re.search(rf"{HOST}:(\d+)", process.stdout.readline())):
                raise Failed("The server did not start.")
            yield Server(int(address[1]), process.pid)
        finally:
            process.terminate()


def new_token() -> str:
    return secrets.token_hex(16)


class Browser:
    """One kept-alive connection."""

    def __init__(self, server: Server) -> None:
        self._connection = http.client.HTTPConnection(HOST, server.port, timeout=PATIENCE)

    def get(self, player: Player, path: str) -> bytes:
        self._connection.request("GET", path, headers=_headers(player))
        return self.answer()

    def post(self, player: Player, path: str, **typed: str) -> None:
        self.send(player, path, new_token(), **typed)
        self.answer()

    def send(self, player: Player, path: str, token: str, **typed: str) -> None:
        form = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": _CSRF}
        body = urlencode({"token": token, **typed}).encode()
        self._connection.request("POST", path, body, _headers(player) | form)

    def answer(self) -> bytes:
        """The body as it came over the wire, which is compressed."""
        response = self._connection.getresponse()
        body = response.read()
        if response.status not in (200, 204):
            raise Failed(f"The server answered {response.status}.")
        return body

    def close(self) -> None:
        self._connection.close()


def _headers(player: Player) -> dict[str, str]:
    return {"Cookie": f"{player.cookie}; gmtools_csrf={_CSRF}", "Accept-Encoding": "gzip"}


class Viewers:
    """Open streams. `arrivals` has the times at which each token's entry reached them."""

    def __init__(self, server: Server, viewers: Iterable[tuple[Player, int]]) -> None:
        self.arrivals: dict[str, list[float]] = {}
        self._selector = selectors.DefaultSelector()
        for player, cursor in viewers:
            stream = socket.create_connection((HOST, server.port), PATIENCE)
            request = f"GET {player.home}stream/?after={cursor} HTTP/1.1"
            stream.sendall(f"{request}\r\nHost: {HOST}\r\nCookie: {player.cookie}\r\n\r\n".encode())
            if not (answer := stream.recv(2**16)).startswith(b"HTTP/1.1 200"):
                raise Failed(f"A stream was answered with {answer[:12]!r}.")
            self._selector.register(stream, selectors.EVENT_READ, stream)

    def listen(self, seconds: float) -> None:
        for key, _ in self._selector.select(seconds):
            if not (received := key.data.recv(2**20)):
                raise Failed("A stream ended.")
            for token in _ENTRY_TOKEN.findall(received):
                self.arrivals.setdefault(token.decode(), []).append(perf_counter())

    def settle(self) -> None:
        while self._selector.select(SETTLING):
            self.listen(0)

    def wait_for(self, token: str, count: int) -> float:
        """When the last of so many viewers had the entry."""
        deadline = perf_counter() + PATIENCE
        while len(self.arrivals.get(token, ())) < count:
            if perf_counter() > deadline:
                raise Failed("An entry did not reach every viewer.")
            self.listen(1)
        return self.arrivals[token][-1]

    def close(self) -> None:
        for key in self._selector.get_map().values():
            key.data.close()
        self._selector.close()
