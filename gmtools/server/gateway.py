"""Runs Django in a few threads, none of which ever waits for the network.

A thread gets a request once its body has arrived whole. It makes a long response a piece at a
time, and serves other requests while each piece is on its way.
"""

import asyncio
import gc
from collections.abc import Awaitable, Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from contextvars import copy_context
from http import HTTPStatus
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi.wsgi import build_environ
from django.conf import settings

from gmtools.middleware.limits import READ_UP_TO_HEADER, UNREAD_KEY, UnreadReason
from sessions.engine.log.documents import MB
from sessions.live.streams import Message, Receive, Send

# A body may pause for this long, and take this long in all.
PAUSE_SECONDS, BODY_SECONDS = 30, 60 * 60
# A download is dropped when its reader has taken nothing for this long.
READER_SECONDS = 5 * 60
# A body that is larger than a piece waits on disk, where all such bodies share this much room.
PIECE_BYTES, DISK_BYTES = 2**16, 1_000 * MB
# Garbage is collected whenever the large bodies since the last time add up to this much.
COLLECT_AFTER_BYTES = 8 * MB

WSGIApplication = Callable[[Any, Any], Any]


class _Response:
    """One WSGI response, whose body is made a piece at a time in the thread pool."""

    def __init__(self, app: WSGIApplication, environ: Any, threads: ThreadPoolExecutor) -> None:
        self.status, self.headers = 0, dict[str, str]()
        self.piece, self.has_more = b"", True  # The part of the body that was made last.
        self._start: Message = {}
        self._threads, self._context = threads, copy_context()
        self._chunks = self._run(app, environ)

    async def make_piece(self) -> None:
        await self._in_thread(self._make_piece)

    async def send_to(self, receive: Receive, send: Send) -> None:
        await send(self._start)
        if not self.has_more and len(self.piece) <= PIECE_BYTES:
            await send({"type": "http.response.body", "body": self.piece})
            return
        disconnected = asyncio.create_task(_wait_for_disconnect(receive))
        try:
            with suppress(TimeoutError):
                await self._send_piece(send)
                while self.has_more and not disconnected.done():
                    await self.make_piece()
                    await self._send_piece(send)
                await _write(send, b"", more=False)
        finally:
            disconnected.cancel()
        if self.has_more:
            await self._in_thread(self._chunks.close)

    async def _send_piece(self, send: Send) -> None:
        for start in range(0, len(self.piece), PIECE_BYTES):
            await _write(send, self.piece[start : start + PIECE_BYTES], more=True)

    def _in_thread(self, work: Callable[[], None]) -> Awaitable[None]:
        return asyncio.get_running_loop().run_in_executor(self._threads, self._context.run, work)

    def _make_piece(self) -> None:
        piece = bytearray()
        for chunk in self._chunks:
            piece += chunk
            if len(piece) >= PIECE_BYTES:
                break
        else:
            self.has_more = False
        self.piece = bytes(piece)

    def _run(self, app: WSGIApplication, environ: Any) -> Generator[bytes, None, None]:
        with closing(app(environ, self._start_response)) as response:
            yield from response

    def _start_response(self, status: str, headers: list[tuple[str, str]]) -> None:
        self.status, self.headers = int(status[:3]), dict(headers)
        encoded = [(k.lower().encode("latin-1"), v.strip().encode("latin-1")) for k, v in headers]
        self._start = {"type": "http.response.start", "status": self.status, "headers": encoded}


async def _write(send: Send, body: bytes, *, more: bool) -> None:
    async with asyncio.timeout(READER_SECONDS):
        await send({"type": "http.response.body", "body": body, "more_body": more})


async def _wait_for_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


class _BodyRefused(Exception):
    """The request's body will not be read to its end, and `response` says why."""

    def __init__(self, response: _Response) -> None:
        self.response = response


class Gateway:
    """An ASGI application that runs a WSGI one. `LimitsMiddleware` words its refusals."""

    def __init__(self, app: WSGIApplication, *, threads: int) -> None:
        self._app = app
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="page")
        self._on_disk: dict[IO[bytes], int] = {}  # The size of each body that is on disk.
        self._uncollected = 0

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        length = 0
        with self._temporary_body() as body:
            try:
                length = await self._read_body(scope, receive, body)
            except ConnectionAbortedError:
                return
            except _BodyRefused as refused:
                response = refused.response
            else:
                body.seek(0)
                response = await self._call_django(scope, body, length)
        await response.send_to(receive, send)
        if length > PIECE_BYTES:
            self._collect_garbage(length)

    def _collect_garbage(self, length: int) -> None:
        """Free large bodies, which sit in reference cycles: Python collects by count, not size."""
        self._uncollected += length
        if self._uncollected > COLLECT_AFTER_BYTES:
            self._uncollected = 0
            gc.collect()

    @contextmanager
    def _temporary_body(self) -> Iterator[IO[bytes]]:
        body = SpooledTemporaryFile(PIECE_BYTES)  # noqa: SIM115
        try:
            yield body
        finally:
            self._on_disk.pop(body, None)
            with suppress(OSError):  # Closing can fail on a full disk.
                body.close()

    async def _read_body(self, scope: Message, receive: Receive, body: IO[bytes]) -> int:
        """Fill `body` and return its length, which a chunked request does not declare."""
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        allowed = await self._size_limit(scope, declared, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
        length, has_more = 0, True
        try:
            async with asyncio.timeout(BODY_SECONDS):
                while has_more:
                    chunk, has_more = await _next_chunk(receive)
                    length += len(chunk)
                    allowed = await self._size_limit(scope, length, allowed)
                    if not self._store(body, chunk, length):
                        raise _BodyRefused(await self._report(scope, UnreadReason.NO_ROOM))
        except TimeoutError:
            raise _BodyRefused(await self._report(scope, UnreadReason.LATE)) from None
        return length

    async def _size_limit(self, scope: Message, length: int, allowed: int) -> int:
        """Return how long the body may be, asking Django if it is over the limit so far."""
        if length <= allowed:
            return allowed
        response = await self._report(scope, UnreadReason.LARGE, length)
        if response.status != HTTPStatus.CONTINUE:
            raise _BodyRefused(response)
        return int(response.headers[READ_UP_TO_HEADER])

    def _store(self, body: IO[bytes], chunk: bytes, length: int) -> bool:
        """Append a chunk to the body, and return whether there was room for it."""
        if length > PIECE_BYTES:
            self._on_disk[body] = length
            if sum(self._on_disk.values()) > DISK_BYTES:
                return False
        try:
            body.write(chunk)
            body.flush()
        except OSError:
            return False
        return True

    async def _report(self, scope: Message, reason: UnreadReason, length: int = 0) -> _Response:
        """Return Django's response to a request whose body has not been read."""
        return await self._call_django(scope, BytesIO(), length, **{UNREAD_KEY: reason})

    async def _call_django(self, scope: Any, body: Any, length: int, **extra: Any) -> _Response:
        """Return Django's response, with its first piece made."""
        environ = {**build_environ(scope, body), "CONTENT_LENGTH": str(length), **extra}
        response = _Response(self._app, environ, self._threads)
        await response.make_piece()
        return response


async def _next_chunk(receive: Receive) -> tuple[bytes, bool]:
    """Return the next bytes of the body, and whether more will follow."""
    async with asyncio.timeout(PAUSE_SECONDS):
        message = await receive()
    if message["type"] == "http.disconnect":
        raise ConnectionAbortedError
    return message.get("body", b""), message.get("more_body", False)
