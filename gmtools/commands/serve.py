"""Run the app."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from gmtools.server import serve

DEFAULT_PORT = 8020


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, default=DEFAULT_PORT, help="default: %(default)s")
    parser.add_argument("--lan", action="store_true", help="let phones on this network in")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--demo", action="store_true", help="add a campaign in mid-play")


def run(options: Namespace) -> None:
    serve(options.port, lan=options.lan, browse=not options.no_browser, demo=options.demo)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text} is not a number from 0 to 65535")
    return int(text)
