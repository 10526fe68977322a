"""Make a named roll, as in: gmtools resolve birg attribute=12 skilled=true"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from itertools import groupby

from gmtools.named_rolls import add_named_roll, named_roll
from sessions.engine.dice import Die, Scripted
from sessions.engine.facts import facts_in_words
from sessions.engine.loose_dice import Loose
from sessions.engine.rolls import Verdict
from sessions.engine.typed import faces_in


def add_arguments(parser: ArgumentParser) -> None:
    add_named_roll(parser)
    parser.add_argument("--faces", help="use these faces, in the order thrown: 3,4,5")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: Namespace) -> None:
    roll, args = named_roll(options)
    dice = Loose() if options.faces is None else Scripted(faces_in(options.faces))
    verdict = roll(dice, **args)
    if isinstance(dice, Scripted):
        dice.finish()
    if options.json:
        answer = {
            "roll": roll.id,
            "args": args,
            "faces": [die.face for die in dice.thrown],
            "outcome": verdict.outcome.id,
            "facts": verdict.facts,
        }
        print(json.dumps(answer))
    else:
        print(*_lines(verdict, dice.thrown), sep="\n")


def _lines(verdict: Verdict, thrown: Sequence[Die]) -> Iterator[str]:
    yield verdict.outcome.label
    for sides, alike in groupby(thrown, key=lambda die: die.sides):
        faces = [f"{die.face} (dropped)" if die.dropped else str(die.face) for die in alike]
        yield f"{len(faces)}d{sides}: {', '.join(faces)}"
    for label, words in facts_in_words(verdict).items():
        yield f"{label}: {words}"
