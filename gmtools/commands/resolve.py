"""Make a named roll, as in: gmtools resolve birg attribute=12 skilled=true"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence

from gmtools.named_rolls import add_named_roll, named_roll
from gmtools.throws import add_faces, dice_in_words, throwing
from sessions.engine.dice import Die
from sessions.engine.rolls import Verdict, facts_in_words


def add_arguments(parser: ArgumentParser) -> None:
    add_named_roll(parser)
    add_faces(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: Namespace) -> None:
    roll, args = named_roll(options)
    with throwing(options) as dice:
        verdict = roll(dice, **args)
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
    yield from dice_in_words(thrown)
    for label, words in facts_in_words(verdict).items():
        yield f"{label}: {words}"
