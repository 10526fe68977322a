"""Roll dice, as in: gmtools roll 4d6kh3"""

import json
from argparse import ArgumentParser, Namespace

from gmtools.throws import add_faces, dice_in_words, throwing
from sessions.engine.notation import parse


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("dice", metavar="DICE", nargs="+", help="what the dice box would take")
    add_faces(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: Namespace) -> None:
    notation = parse(" ".join(options.dice))
    with throwing(options) as dice:
        rolled = notation.roll(dice)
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
        print(notation, *dice_in_words(dice.thrown), rolled.working, sep="\n")
