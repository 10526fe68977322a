"""Give the exact odds of a named roll, as in: gmtools odds witchcraft dice=3"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from gmtools.named_rolls import add_named_roll, named_roll
from sessions.engine.facts import ascending, in_words
from sessions.engine.odds import Odds, odds
from sessions.engine.rolls import Roll
from sessions.engine.wording import percent


def add_arguments(parser: ArgumentParser) -> None:
    add_named_roll(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: Namespace) -> None:
    roll, args = named_roll(options)
    found = odds(roll, **args)
    if options.json:
        print(json.dumps({"roll": roll.id, "args": args, **_as_json(found)}))
    else:
        print(*_lines(roll, found), sep="\n")


def _as_json(found: Odds) -> dict[str, Any]:
    return {
        "outcomes": {outcome.id: str(chance) for outcome, chance in found.outcomes.items()},
        "prices": {
            fact: {value: str(chance) for value, chance in ascending(chances).items()}
            for fact, chances in found.prices.items()
        },
        "exact": found.exact,
    }


def _lines(roll: Roll[...], found: Odds) -> Iterator[str]:
    yield from _table({outcome.label: chance for outcome, chance in found.outcomes.items()})
    for fact, chances in found.prices.items():
        yield f"\n{roll.prices[fact]}"
        yield from _table(
            {f"  {in_words(value)}": each for value, each in ascending(chances).items()}
        )
    if not found.exact:
        yield "\nNot exact: dice stop exploding below one chance in a million."


def _table(chances: Mapping[str, Fraction]) -> Iterator[str]:
    width = max(map(len, chances))
    for label, chance in chances.items():
        yield f"{label:{width}}  {percent(chance):>4}  {chance}"
