"""Check a downloaded log or an exported campaign. A bad one exits 1, naming its first bad entry."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import IO

from gmtools.terminal import bar, naming, opened
from sessions.engine.log import copies
from sessions.engine.log.documents import CAMPAIGN
from sessions.engine.log.proof import Fault, Findings
from sessions.engine.refusals import Refusal


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "log", metavar="LOG.json", type=Path, help="the file from Download log or Export campaign"
    )
    parser.add_argument(
        "--earlier", metavar="FILE", type=Path, help="an older copy that it must agree with"
    )


def run(options: Namespace) -> None:
    try:
        with opened(options.log) as file:
            copy, findings = _checked(options.log, file)
            if options.earlier:
                _compare(copy, options.earlier)
    except Fault as fault:
        print(f"gmtools: {fault}", file=sys.stderr)
        sys.exit(1)
    print(*findings.sentences(), sep="\n")
    if copy.format == CAMPAIGN.name:
        print("Only the log was checked: no hash covers the sheets and the rest of an export.")
    print(f"Head: {copy.head}")


def _checked(path: Path, file: IO[bytes]) -> tuple[copies.Copy, Findings]:
    with naming(path):
        copy = copies.read(file)
        return copy, copy.check(bar("Checking"))


def _compare(copy: copies.Copy, path: Path) -> None:
    with opened(path) as file:
        try:
            earlier, _ = _checked(path, file)
        except Fault as fault:
            raise Refusal(f"{path} proves nothing, because it is bad itself. {fault}") from fault
        copy.check_against(earlier, bar("Comparing"))
