"""Give the exact odds of a named roll or of dice: gmtools odds witchcraft dice=3, or odds 2d6"""

import json
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from characters.rules.registry import ROLLS
from gmtools.named_rolls import add_named_roll, named_roll
from sessions.engine.notation import Notation, parse
from sessions.engine.odds import Odds, odds
from sessions.engine.rolls import Roll, ascending, in_words
from sessions.engine.text.wording import percent

_INEXACT = "\nNot exact: dice stop exploding below one chance in a million."


def add_arguments(parser: ArgumentParser) -> None:
    add_named_roll(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: Namespace) -> None:
    if _is_notation(options.roll):
        _of_notation(parse(" ".join([options.roll, *options.args])), as_json=options.json)
        return
    roll, args = named_roll(options)
    found = odds(roll, **args)
    if options.json:
        print(json.dumps({"roll": roll.id, "args": args, **_as_json(found)}))
    else:
        print(*_lines(roll, found), sep="\n")


def _is_notation(word: str) -> bool:
    """The named roll `d20` wins over the die, which can be written `1d20`."""
    return word not in ROLLS and not re.match(r"$|(?!df)[a-z]{2}", word, re.IGNORECASE)


def _of_notation(notation: Notation, *, as_json: bool) -> None:
    # Imported late, because icepool is slow to load and named rolls do not need it.
    from sessions.engine.notation.distribution import distribution

    found = distribution(notation)
    totals = {str(total): chance for total, chance in found.chances.items()}
    outcomes = totals
    if found.success is not None:
        outcomes = {"success": found.success, "failure": 1 - found.success}
    if as_json:
        chances = {name: str(chance) for name, chance in outcomes.items() if chance}
        print(json.dumps({"read": str(notation), "outcomes": chances, "exact": found.exact}))
    else:
        print(notation, *_table(outcomes), *([] if found.exact else [_INEXACT]), sep="\n")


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
        yield _INEXACT


def _table(chances: Mapping[str, Fraction]) -> Iterator[str]:
    width = max(map(len, chances))
    for label, chance in chances.items():
        yield f"{label:{width}}  {percent(chance):>4}  {chance}"
