"""The `gmtools` command. A refusal exits 2, with its cause on standard error."""

import argparse
from collections.abc import Sequence

from sessions.engine.refusals import Refusal

DEFAULT_PORT = 8020


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="gmtools", description="A table for tabletop RPGs.")
    commands = parser.add_subparsers(dest="command", required=True)

    serve = commands.add_parser("serve", help="run the app")
    serve.add_argument("--port", type=_port, default=DEFAULT_PORT, help="default: %(default)s")
    serve.add_argument("--lan", action="store_true", help="let phones on this network in")
    serve.add_argument("--no-browser", action="store_true", help="do not open a browser")
    serve.add_argument("--demo", action="store_true", help="add a campaign in mid-play")
    serve.set_defaults(run=_serve)

    arguments = parser.parse_args(argv)
    try:
        arguments.run(arguments)
    except Refusal as refusal:
        parser.exit(2, f"gmtools: {refusal}\n")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text} is not a number from 0 to 65535")
    return int(text)


def _serve(arguments: argparse.Namespace) -> None:
    # Imported late, so that commands with no need of a server start fast.
    from gmtools.server import serve

    serve(arguments.port, lan=arguments.lan, browse=not arguments.no_browser, demo=arguments.demo)
