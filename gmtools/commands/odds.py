"""Give the exact odds of a named roll or of dice: gmtools odds witchcraft dice=3, or odds 2d6"""

import json
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from gmtools.commands.resolve import add_roll_arguments, read_named_roll, rolls_on_offer
from sessions.engine.notation import Notation, parse
from sessions.engine.odds import TOO_MANY_WAYS, odds
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Roll, ascending, in_words
from sessions.engine.text import percent

_INEXACT = "\nNot exact: dice stop exploding below one chance in a million."


def add_arguments(parser: ArgumentParser) -> None:
    add_roll_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: Namespace) -> None:
    rolls = rolls_on_offer(options)
    if options.roll not in rolls and _is_notation(options.roll):
        _print_dice_odds(parse(" ".join([options.roll, *options.args])), as_json=options.json)
    else:
        _print_roll_odds(*read_named_roll(options, rolls), as_json=options.json)


def _is_notation(word: str) -> bool:
    """Return whether a word could be dice. The named roll `d20` wins, so the die is `1d20`."""
    return not re.match(r"$|(?!df)[a-z]{2}", word, re.IGNORECASE)


def _print_dice_odds(notation: Notation, *, as_json: bool) -> None:
    # Imported late, because icepool is slow to load and named rolls do not need it.
    from sessions.engine.notation.distribution import distribution

    found = distribution(notation)
    outcomes = {str(total): chance for total, chance in found.chances.items()}
    if found.success is not None:
        outcomes = {"success": found.success, "failure": 1 - found.success}
    if as_json:
        chances = {name: str(chance) for name, chance in outcomes.items() if chance}
        print(json.dumps({"read": str(notation), "outcomes": chances, "exact": found.exact}))
        return
    print(notation)
    _print_table(outcomes)
    if not found.exact:
        print(_INEXACT)


def _print_roll_odds(roll: Roll[...], args: dict[str, Any], *, as_json: bool) -> None:
    if not (found := odds(roll, **args)).are_known:
        raise Refusal(TOO_MANY_WAYS)
    if as_json:
        answer = {
            "roll": roll.id,
            "args": args,
            "outcomes": {outcome.id: str(chance) for outcome, chance in found.outcomes.items()},
            "prices": {
                fact: {value: str(chance) for value, chance in ascending(chances).items()}
                for fact, chances in found.prices.items()
            },
            "exact": found.exact,
        }
        print(json.dumps(answer))
        return
    _print_table({outcome.label: chance for outcome, chance in found.outcomes.items()})
    for fact, chances in found.prices.items():
        print(f"\n{roll.prices[fact]}")
        _print_table({f"  {in_words(value)}": each for value, each in ascending(chances).items()})
    if not found.exact:
        print(_INEXACT)


def _print_table(chances: Mapping[str, Fraction]) -> None:
    width = max(map(len, chances))
    for label, chance in chances.items():
        print(f"{label:{width}}  {percent(chance):>4}  {chance}")
