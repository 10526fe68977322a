"""A named roll and its arguments, as the commands take them."""

from argparse import ArgumentParser, Namespace
from difflib import get_close_matches
from typing import Any

from gmtools.rules.registry import ROLLS
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Roll
from sessions.engine.text.arguments import read_arguments


def add_named_roll(parser: ArgumentParser) -> None:
    parser.add_argument("roll", metavar="ROLL", help=f"one of {', '.join(sorted(ROLLS))}")
    parser.add_argument("args", metavar="NAME=VALUE", nargs="*", default=[], help="its arguments")


def named_roll(options: Namespace) -> tuple[Roll[...], dict[str, Any]]:
    if (roll := ROLLS.get(options.roll)) is None:
        [nearest] = get_close_matches(options.roll.casefold(), ROLLS, n=1, cutoff=0)
        raise Refusal(
            f"There is no roll named “{options.roll}”. The nearest is {nearest}; --help lists all."
        )
    return roll, read_arguments(roll, options.args)
