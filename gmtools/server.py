"""`gmtools serve`: prepare the data folder, say where the app is, and run it."""

import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress

import segno
import uvicorn
from django.core.management import call_command
from django.db import DatabaseError, connections

from gmtools import folder
from gmtools.lan import addresses
from sessions.engine.refusals import Refusal


def serve(port: int, *, lan: bool, browse: bool, demo: bool) -> None:
    listener = _listen("0.0.0.0" if lan else "127.0.0.1", port)
    port = listener.getsockname()[1]
    lan_addresses = addresses() if lan else []
    _let_in(lan_addresses, port)
    try:
        # Importing it sets Django up, which reads the environment and makes the data folder.
        from gmtools.asgi import application

        call_command("migrate", verbosity=0)
    except (OSError, DatabaseError) as error:
        raise Refusal(f"cannot use the data folder {folder.location()}: {error}") from error
    if demo:
        from gmtools.demo import add_demo

        add_demo()
    connections.close_all()

    home = f"http://127.0.0.1:{port}/"
    print(f"gmtools is at {home}\nIts data is in {folder.location()}")
    if demo:
        print("The demo campaign is on the home page.")
    if lan:
        _tell_phones(lan_addresses)
    print("Press Ctrl+C to stop.", flush=True)
    if browse:
        # A text browser would hold this thread until it quits.
        threading.Thread(target=webbrowser.open, args=[home], daemon=True).start()

    # The access log is off because invite and recovery links are credentials.
    config = uvicorn.Config(
        application,
        lifespan="off",
        log_level="error",
        timeout_graceful_shutdown=3,
        access_log=False,
    )
    with suppress(KeyboardInterrupt):
        _Server(config, before_stopping=application.close).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, *, before_stopping: Callable[[], None]) -> None:
        super().__init__(config)
        self._before_stopping = before_stopping

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._before_stopping()
        await super().shutdown(sockets)


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise Refusal(f"cannot listen on port {port}: {cause}. Try another --port.") from error
    # Connections inherit this. Without it, a reply's body waits for the ACK of its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _let_in(lan_addresses: list[str], port: int) -> None:
    if lan_addresses:
        name = socket.gethostname()
        hosts = [os.environ.get("GMTOOLS_HOSTS", ""), *lan_addresses, name, f"{name}.local"]
        os.environ["GMTOOLS_HOSTS"] = " ".join(hosts)
        os.environ.setdefault("GMTOOLS_ADDRESS", f"http://{lan_addresses[0]}:{port}")


def _tell_phones(lan_addresses: list[str]) -> None:
    if not (address := os.environ.get("GMTOOLS_ADDRESS")):
        print("This computer is on no network, so phones cannot reach it.", file=sys.stderr)
        return
    print(f"Phones on this network can open {address}")
    # Half blocks make the code square and small, where the terminal has them.
    segno.make(address, micro=False).terminal(compact=sys.stdout.encoding.lower() == "utf-8")
    if others := [each for each in lan_addresses if f"//{each}:" not in address]:
        print(f"If they cannot, set GMTOOLS_ADDRESS to use one of: {', '.join(others)}")
