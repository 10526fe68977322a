"""The `gmtools` command. A refusal exits 2, with its cause on standard error."""

import codecs
import io
import re
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib import import_module

from sessions.engine.refusals import Refusal

# Each is a module of `gmtools.commands`, with an `add_arguments` and a `run`.
COMMANDS = {
    "serve": "run the app",
    "check": "check the settings and the database",
    "backup": "copy the data to a file, even during play",
    "restore": "put a backup in place of the data, which is kept",
    "reseal": "open new sessions and end all links, after pg_restore",
    "export": "write a campaign to a file",
    "import": "add a campaign from a file",
    "recover": "make a link that gives a GM their seat back",
    "roll": "roll dice",
    "resolve": "make a named roll",
    "odds": "give the exact odds of a named roll, or of dice",
    "verify": "check a downloaded log",
}

# The signs that gmtools itself prints, for a terminal whose encoding lacks them.
_PLAIN_SIGNS = str.maketrans(
    dict(zip("−–—×÷·“”‘’★", "---x/-\"\"''*", strict=True))
    | {"→": "->", "≥": ">=", "≤": "<=", "…": "..."}
)


def _in_ascii(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return lacking.translate(_PLAIN_SIGNS).encode("ascii", "backslashreplace"), error.end


def main(argv: Sequence[str] | None = None) -> None:
    codecs.register_error("gmtools", _in_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="gmtools")
    parser = ArgumentParser(prog="gmtools", description="A table for tabletop RPGs.")
    names = parser.add_subparsers(dest="command", required=True)
    for name, summary in COMMANDS.items():
        names.add_parser(name, help=summary, add_help=False)
    # Dice may start with a minus, which would make an option of them. A real minus sign does not.
    words = [
        re.sub(r"^-(?=[\d(dD])", "−", word) for word in (sys.argv[1:] if argv is None else argv)
    ]
    chosen, rest = parser.parse_known_args(words)

    # Only the chosen command is imported, so that those with no need of Django start fast.
    command = import_module(f"gmtools.commands.{chosen.command}")
    # It gets a parser of its own, because a subparser cannot take options between arguments.
    own = ArgumentParser(prog=f"gmtools {chosen.command}", description=command.__doc__)
    command.add_arguments(own)
    try:
        command.run(own.parse_intermixed_args(rest))
    except Refusal as refusal:
        parser.exit(2, f"gmtools: {refusal}\n")
