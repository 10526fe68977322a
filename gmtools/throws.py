"""Dice on the command line: random, or the faces that were given."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby

from sessions.engine.dice import Dice, Die, Scripted, Unsealed
from sessions.engine.text.typed import faces_in


def add_faces(parser: ArgumentParser) -> None:
    parser.add_argument("--faces", help="use these faces, in the order thrown: 3,4,5")


@contextmanager
def throwing(options: Namespace) -> Iterator[Dice]:
    if options.faces is None:
        yield Unsealed()
    else:
        yield (dice := Scripted(faces_in(options.faces)))
        dice.finish()


def dice_in_words(thrown: Sequence[Die]) -> Iterator[str]:
    for sides, alike in groupby(thrown, key=lambda die: die.sides):
        faces = [f"{die.shown or die.face}{' (dropped)' * die.dropped}" for die in alike]
        yield f"{len(faces)}d{sides}: {', '.join(faces)}"
