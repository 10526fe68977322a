"""Work with rule packs: gmtools pack export adept, or gmtools pack check my-rules.toml"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from operator import itemgetter
from pathlib import Path

from more_itertools import map_reduce

import gmtools.rules.registry  # noqa: F401  (It adds the add-ons whose lists a pack may have.)
from characters.rules.packs.faults import BadPack
from characters.rules.packs.reading import MOST_BYTES
from gmtools.rules.pack_tools.checking import check_pack, fits_of, text_of
from gmtools.rules.pack_tools.exporting import built_in_text
from gmtools.rules.pack_tools.json_schema import generated
from gmtools.rules.pack_tools.named_rolls import rolls_in
from gmtools.rules.pack_tools.proving import CheckReport, prove
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Roll


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "action",
        choices=["export", "check", "schema"],
        help="print a built-in pack; load a file, run its examples and press its buttons; or print"
        " the JSON Schema",
    )
    parser.add_argument(
        "pack", metavar="ID|FILE", nargs="?", help="a built-in pack's id, or a pack's file"
    )
    parser.add_argument("--game", metavar="FILE", help="the pack of the game that it is for")


def run(options: Namespace) -> None:
    # A pack and its schema are UTF-8, whatever the terminal's encoding.
    if options.action == "schema":
        sys.stdout.buffer.write(generated())
    elif not options.pack:
        raise Refusal("Say which pack: export takes an id, such as adept, and check takes a file.")
    elif options.action == "export":
        sys.stdout.buffer.write(built_in_text(options.pack).encode())
    else:
        _check(options)


def _check(options: Namespace) -> None:
    beside = []
    if options.game:
        with _text_in(options.game) as text:
            check_pack(text)
            beside.append(text)
    with _text_in(options.pack) as text:
        print(*_summary(prove(text, beside)), sep="\n")


def rolls_of(path: str) -> dict[str, Roll[...]]:
    with _text_in(path) as text:
        return rolls_in(fits_of(check_pack(text)))


@contextmanager
def _text_in(path: str) -> Iterator[str]:
    """Yield a file's text, and name the file if its pack is refused."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None
    try:
        yield text_of(content)
    except BadPack as refusal:
        raise Refusal(f"{path} cannot be used.\n{refusal}") from None


def _summary(report: CheckReport) -> Iterator[str]:
    pack, games = report.pack, [fit.rules.ruleset.id for fit in report.fits]
    sections = pack.lists | {key: getattr(pack, key) for key in ("foes", "tables", "notes")}
    sizes = [f"{key.replace('_', ' ')} {len(rows):,}" for key, rows in sections.items() if rows]
    yield f"{pack.name}, version {pack.version}, has no faults."
    yield f"Brings: {', '.join([*(['a whole game'] if pack.game else []), *sizes]) or 'no rows'}"
    yield f"Tried in: {', '.join(games)}"
    yield f"Examples passed: {len(pack.examples):,}"
    yield f"Buttons pressed and undone: {len(report.pressed):,}"
    yield from _remarks("Not pressed", report.unpressed)
    absent = ((it.place, fit.rules.ruleset.id) for fit in report.fits for it in fit.absent)
    by_place = map_reduce(absent, itemgetter(0), itemgetter(1), ", ".join)
    yield from _remarks("Unused in some games", [f"{at}: {ids}" for at, ids in by_place.items()])


def _remarks(title: str, sentences: Sequence[str]) -> Iterator[str]:
    yield from [f"{title}:"] if sentences else []
    yield from (f"  {each}" for each in sentences)
