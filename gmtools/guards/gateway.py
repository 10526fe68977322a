"""Runs Django in a few threads, none of which ever waits for the network.

A thread gets a request once its body has arrived whole. It makes a long response a piece at a
time, and serves other requests while each piece is on its way.
"""

import asyncio
import gc
from collections.abc import Awaitable, Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from contextvars import copy_context
from http import HTTPStatus
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi.wsgi import build_environ
from django.conf import settings

from gmtools.guards.bodies import READ_UP_TO, UNREAD, Unread
from sessions.engine.log.documents import MB
from sessions.live.streams import Message, Receive, Send

# A body may pause for this long, and take this long in all.
PAUSE_SECONDS, BODY_SECONDS = 30, 60 * 60
# A download is dropped when its reader has taken nothing for this long.
READER_SECONDS = 5 * 60
# A body that is larger than a piece waits on disk, where all such bodies share this much room.
PIECE, DISK_ROOM = 2**16, 1_000 * MB
# Garbage is collected each time that such bodies have come to this much.
COLLECT_AFTER = 8 * MB

Application = Callable[[Any, Any], Iterable[bytes]]


class _Reply:
    """One WSGI response. `piece` holds the part of its body that was made last."""

    def __init__(self, app: Application, environ: Any, threads: ThreadPoolExecutor) -> None:
        self.status, self.headers = 0, dict[str, str]()
        self.piece, self.has_more = b"", True
        self._start: Message = {}
        self._threads, self._context = threads, copy_context()
        self._chunks = self._run(app, environ)

    async def make_piece(self) -> None:
        await self._in_a_thread(self._make_piece)

    async def send_to(self, receive: Receive, send: Send) -> None:
        await send(self._start)
        if not self.has_more and len(self.piece) <= PIECE:
            await send({"type": "http.response.body", "body": self.piece})
            return
        gone = asyncio.create_task(_disconnection(receive))
        try:
            with suppress(TimeoutError):
                await self._send_piece(send)
                while self.has_more and not gone.done():
                    await self.make_piece()
                    await self._send_piece(send)
                await _write(send, b"", more=False)
        finally:
            gone.cancel()
        if self.has_more:
            await self._in_a_thread(self._chunks.close)

    async def _send_piece(self, send: Send) -> None:
        for start in range(0, len(self.piece), PIECE):
            await _write(send, self.piece[start : start + PIECE], more=True)

    def _in_a_thread(self, work: Callable[[], None]) -> Awaitable[None]:
        return asyncio.get_running_loop().run_in_executor(self._threads, self._context.run, work)

    def _make_piece(self) -> None:
        piece = bytearray()
        for chunk in self._chunks:
            piece += chunk
            if len(piece) >= PIECE:
                break
        else:
            self.has_more = False
        self.piece = bytes(piece)

    def _run(self, app: Application, environ: Any) -> Generator[bytes, None, None]:
        response: Any = app(environ, self._start_response)
        with closing(response):
            yield from response

    def _start_response(self, status: str, headers: list[tuple[str, str]]) -> None:
        self.status, self.headers = int(status[:3]), dict(headers)
        encoded = [(k.lower().encode("latin-1"), v.strip().encode("latin-1")) for k, v in headers]
        self._start = {"type": "http.response.start", "status": self.status, "headers": encoded}


async def _write(send: Send, body: bytes, *, more: bool) -> None:
    async with asyncio.timeout(READER_SECONDS):
        await send({"type": "http.response.body", "body": body, "more_body": more})


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


class _Refused(Exception):
    """The body will not be read to its end, and `reply` says why."""

    def __init__(self, reply: _Reply) -> None:
        self.reply = reply


class Gateway:
    """The ASGI application. Django's `Limits` middleware words its refusals."""

    def __init__(self, app: Application, *, threads: int) -> None:
        self._app = app
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="page")
        self._on_disk: dict[IO[bytes], int] = {}
        self._uncollected = 0

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        length = 0
        with self._spool() as body:
            try:
                length = await self._read(scope, receive, body)
            except ConnectionAbortedError:
                return
            except _Refused as refused:
                reply = refused.reply
            else:
                body.seek(0)
                reply = await self._ask(scope, body, length)
        await reply.send_to(receive, send)
        if length > PIECE:
            self._free_copies(length)

    def _free_copies(self, length: int) -> None:
        """A request's forms are in reference cycles, and Python collects by count, not by size."""
        self._uncollected += length
        if self._uncollected > COLLECT_AFTER:
            self._uncollected = 0
            gc.collect()

    @contextmanager
    def _spool(self) -> Iterator[IO[bytes]]:
        body = SpooledTemporaryFile(PIECE)  # noqa: SIM115 - closing it can fail on a full disk.
        try:
            yield body
        finally:
            self._on_disk.pop(body, None)
            with suppress(OSError):
                body.close()

    async def _read(self, scope: Message, receive: Receive, body: IO[bytes]) -> int:
        """Fill `body`, and return its length. A chunked body states none beforehand."""
        stated = int(dict(scope["headers"]).get(b"content-length", 0))
        allowed = await self._allowance(scope, stated, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
        length, has_more = 0, True
        try:
            async with asyncio.timeout(BODY_SECONDS):
                while has_more:
                    chunk, has_more = await _next_chunk(receive)
                    length += len(chunk)
                    allowed = await self._allowance(scope, length, allowed)
                    if not self._store(body, chunk, length):
                        raise _Refused(await self._ask(scope, BytesIO(), 0, Unread.NO_ROOM))
        except TimeoutError:
            raise _Refused(await self._ask(scope, BytesIO(), 0, Unread.LATE)) from None
        return length

    async def _allowance(self, scope: Message, length: int, allowed: int) -> int:
        """Past what is allowed so far, Django is asked whether this request may send more."""
        if length <= allowed:
            return allowed
        reply = await self._ask(scope, BytesIO(), length, Unread.LARGE)
        if reply.status != HTTPStatus.CONTINUE:
            raise _Refused(reply)
        return int(reply.headers[READ_UP_TO])

    def _store(self, body: IO[bytes], chunk: bytes, length: int) -> bool:
        """Whether there was room for it."""
        if length > PIECE:
            self._on_disk[body] = length
            if sum(self._on_disk.values()) > DISK_ROOM:
                return False
        try:
            body.write(chunk)
            body.flush()
        except OSError:
            return False
        return True

    async def _ask(self, scope: Any, body: Any, length: int, why: Unread | None = None) -> _Reply:
        """Django's reply, with its first piece made."""
        environ = {**build_environ(scope, body), "CONTENT_LENGTH": str(length), UNREAD: why}
        reply = _Reply(self._app, environ, self._threads)
        await reply.make_piece()
        return reply


async def _next_chunk(receive: Receive) -> tuple[bytes, bool]:
    """The bytes, and whether more will follow."""
    async with asyncio.timeout(PAUSE_SECONDS):
        message = await receive()
    if message["type"] == "http.disconnect":
        raise ConnectionAbortedError
    return message.get("body", b""), message.get("more_body", False)
