"""Roll dice, as in: gmtools roll 4d6kh3"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby

from sessions.engine.dice import Dice, Die, Scripted, Unsealed
from sessions.engine.notation import Rolled, parse
from sessions.engine.text import read_faces


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("dice", metavar="DICE", nargs="+", help="what the dice box would take")
    add_faces_option(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: Namespace) -> None:
    notation = parse(" ".join(options.dice))
    with dice_from(options) as dice:
        rolled = notation.roll(dice, write=without_separators)
    if options.json:
        answer = {
            "total": rolled.total,
            "read": str(notation),
            "faces": [die.face for die in dice.thrown],
            "dropped": [die.number for die in dice.thrown if die.dropped],
            "succeeded": rolled.succeeded,
        }
        print(json.dumps(answer))
    else:
        print(notation, *dice_in_words(dice.thrown), result_in_words(rolled), sep="\n")


def without_separators(number: int) -> str:
    return str(number).replace("-", "−")


def result_in_words(rolled: Rolled) -> str:
    """Return the whole result on one line, such as "12 + 5 = 17 against 15 or more: success"."""
    line, verdict = rolled.arithmetic or rolled.amount, "success" if rolled.succeeded else "failure"
    return f"{line} against {rolled.target}: {verdict}" if rolled.target else line


def add_faces_option(parser: ArgumentParser) -> None:
    parser.add_argument("--faces", help="use these faces, in the order thrown: 3,4,5")


@contextmanager
def dice_from(options: Namespace) -> Iterator[Dice]:
    """Yield random dice, or dice that show the `--faces` given, all of which must be used."""
    if options.faces is None:
        yield Unsealed()
    else:
        yield (dice := Scripted(read_faces(options.faces)))
        dice.finish()


def dice_in_words(thrown: Sequence[Die]) -> Iterator[str]:
    """Yield a line for each run of dice of one size, such as "3d6: 4, 1 (dropped), 5"."""
    for sides, group in groupby(thrown, key=lambda die: die.sides):
        faces = [f"{die.shown or die.face}{' (dropped)' * die.dropped}" for die in group]
        yield f"{len(faces)}d{sides}: {', '.join(faces)}"
