"""Check a downloaded log or an exported campaign. A bad one exits 1, naming its first bad entry."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import IO

from gmtools.storage.files import errors_about, open_seekable, progress_bar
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
        with open_seekable(options.log) as file:
            copy, findings = _read_and_check(options.log, file)
            if options.earlier:
                _compare(copy, options.earlier)
    except Fault as fault:
        print(f"gmtools: {fault}", file=sys.stderr)
        sys.exit(1)
    print(*findings.sentences(), sep="\n")
    if copy.format == CAMPAIGN.name:
        print("Only the log was checked: no hash covers the sheets and the rest of an export.")
    print(f"Head: {copy.head}")


def _read_and_check(path: Path, file: IO[bytes]) -> tuple[copies.LogCopy, Findings]:
    with errors_about(path):
        copy = copies.read(file)
        return copy, copy.check(progress_bar("Checking"))


def _compare(copy: copies.LogCopy, path: Path) -> None:
    with open_seekable(path) as file:
        try:
            earlier, _ = _read_and_check(path, file)
        except Fault as fault:
            raise Refusal(f"{path} proves nothing, because it is bad itself. {fault}") from fault
        copy.check_against(earlier, progress_bar("Comparing"))
