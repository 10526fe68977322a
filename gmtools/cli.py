"""The `gmtools` command. A refusal exits 2, with its cause on standard error."""

from argparse import ArgumentParser
from collections.abc import Sequence
from importlib import import_module

from sessions.engine.refusals import Refusal

# Each is a module of `gmtools.commands`, with an `add_arguments` and a `run`.
COMMANDS = {
    "serve": "run the app",
    "resolve": "make a named roll",
    "odds": "give the exact odds of a named roll",
}


def main(argv: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(prog="gmtools", description="A table for tabletop RPGs.")
    names = parser.add_subparsers(dest="command", required=True)
    for name, summary in COMMANDS.items():
        names.add_parser(name, help=summary, add_help=False)
    chosen, rest = parser.parse_known_args(argv)

    # Only the chosen command is imported, so that those with no need of Django start fast.
    command = import_module(f"gmtools.commands.{chosen.command}")
    # It gets a parser of its own, because a subparser cannot take options between arguments.
    own = ArgumentParser(prog=f"gmtools {chosen.command}", description=command.__doc__)
    command.add_arguments(own)
    try:
        command.run(own.parse_intermixed_args(rest))
    except Refusal as refusal:
        parser.exit(2, f"gmtools: {refusal}\n")
