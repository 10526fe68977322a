"""`gmtools serve`: prepare the data folder, say where the app is, and run it."""

import errno
import gc
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from ipaddress import ip_address

import segno
import uvicorn
from django.conf import settings
from django.db import connections
from django.urls import reverse

from gmtools.lan import addresses
from gmtools.startup import one_at_a_time, open_database, store
from sessions.engine.refusals import Refusal

LOOPBACK = "127.0.0.1"


def serve(port: int, *, lan: bool, browse: bool, demo: bool, host: str = LOOPBACK) -> None:
    listener = _listen("0.0.0.0" if lan else host, port)
    port = listener.getsockname()[1]
    lan_addresses = addresses() if lan else []
    _let_in(lan_addresses, port)
    open_database()
    from gmtools.asgi import application

    if demo:
        from gmtools.demo import add_demo

        with one_at_a_time():
            add_demo()
    connections.close_all()

    home = _home(host, port)
    print(f"gmtools is at {home}\nIts data is in {store()}")
    if settings.SECURE_SSL_REDIRECT:
        print(f"Browsers reach it through a proxy, at {settings.GMTOOLS_ADDRESS}")
    if demo:
        print("The demo campaign is on the home page.")
    if lan:
        _tell_phones(lan_addresses)
    if lan or not (ip_address(host).is_loopback or settings.GMTOOLS_PROXIES):
        _keep_strangers_out(settings.GMTOOLS_ADDRESS or home.rstrip("/"))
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
        proxy_headers=bool(settings.GMTOOLS_PROXIES),
        forwarded_allow_ips=settings.GMTOOLS_PROXIES,
    )
    import_module(settings.ROOT_URLCONF)
    # All that is loaded by now stays for good, and each look for garbage in it would be a pause.
    gc.freeze()
    # Open streams and kept scenes are many and long-lived. At Python's own thresholds, a busy
    # server stops for a quarter of a second to look through them several times a minute.
    gc.set_threshold(10_000, 10, 100)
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
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        if error.errno == errno.EADDRNOTAVAIL:
            raise Refusal(f"cannot listen on {host}: it is not this computer's address.") from error
        raise Refusal(f"cannot listen on port {port}: {cause}. Try another --port.") from error
    # Connections inherit this. Without it, a reply's body waits for the ACK of its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _home(host: str, port: int) -> str:
    host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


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


def _keep_strangers_out(address: str) -> None:
    from gmtools.accounts import starting

    link = address + reverse("accounts:unlock-by-link", args=[starting.restrict()])
    print(f"To start a campaign from another device, open this. It is not for players:\n  {link}")
