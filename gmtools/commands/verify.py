"""Check a downloaded log. A bad one exits 1, and its first bad entry is named."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from sessions.engine import copies
from sessions.engine.proof import Fault
from sessions.engine.refusals import Refusal


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("log", metavar="LOG.json", type=Path, help="the file from Download log")
    parser.add_argument(
        "--earlier", metavar="FILE", type=Path, help="an older copy that it must agree with"
    )


def run(options: Namespace) -> None:
    try:
        copy = _read(options.log)
        findings = copy.check()
        if options.earlier:
            copy.check_against(_sound(options.earlier))
    except Fault as fault:
        print(f"gmtools: {fault}", file=sys.stderr)
        sys.exit(1)
    print(*findings.sentences(), f"Head: {copy.head}", sep="\n")


def _sound(path: Path) -> copies.Copy:
    try:
        (copy := _read(path)).check()
    except Fault as fault:
        raise Refusal(f"{path} proves nothing, because it is bad itself. {fault}") from fault
    return copy


def _read(path: Path) -> copies.Copy:
    try:
        return copies.read(path.read_bytes())
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}.") from error
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from refusal
