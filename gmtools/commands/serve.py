"""Run the app."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from ipaddress import ip_address

from gmtools.server import LOOPBACK, serve
from gmtools.startup import as_the_only_server

DEFAULT_PORT = 8020


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, default=DEFAULT_PORT, help="default: %(default)s")
    reach = parser.add_mutually_exclusive_group()
    reach.add_argument("--lan", action="store_true", help="let phones on this network in")
    reach.add_argument(
        "--host", type=_host, default=LOOPBACK, help="the address to listen on, for a proxy"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--demo", action="store_true", help="add a campaign in mid-play")


def run(options: Namespace) -> None:
    browse = not options.no_browser
    with as_the_only_server():
        serve(options.port, host=options.host, lan=options.lan, browse=browse, demo=options.demo)


def _host(text: str) -> str:
    try:
        return str(ip_address(text))
    except ValueError as error:
        raise ArgumentTypeError(f"{text} is not an IP address") from error


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text} is not a number from 0 to 65535")
    return int(text)
