"""Make a named roll, as in: gmtools resolve birg attribute=12 skilled=true"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from gmtools.commands.roll import add_faces_option, dice_from, dice_in_words
from gmtools.rules.registry import ROLLS
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Roll, facts_in_words, read_arguments


def add_arguments(parser: ArgumentParser) -> None:
    add_roll_arguments(parser)
    add_faces_option(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: Namespace) -> None:
    roll, args = read_named_roll(options, rolls_on_offer(options))
    with dice_from(options) as dice:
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
        facts = [f"{label}: {words}" for label, words in facts_in_words(verdict).items()]
        print(verdict.outcome.label, *dice_in_words(dice.thrown), *facts, sep="\n")


def add_roll_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("roll", metavar="ROLL", help=f"one of {', '.join(sorted(ROLLS))}")
    parser.add_argument("args", metavar="NAME=VALUE", nargs="*", default=[], help="its arguments")
    parser.add_argument("--pack", metavar="FILE", help="take the roll from this rule pack")


def rolls_on_offer(options: Namespace) -> Mapping[str, Roll[...]]:
    """Return the built-in rolls and, in place of any with the same name, a pack's."""
    if not options.pack:
        return ROLLS
    # Imported late, so that a roll with no pack starts fast.
    from gmtools.commands.pack import rolls_of

    return ROLLS | rolls_of(options.pack)


def read_named_roll(
    options: Namespace, rolls: Mapping[str, Roll[...]]
) -> tuple[Roll[...], dict[str, Any]]:
    if (roll := rolls.get(options.roll)) is None:
        [nearest] = get_close_matches(options.roll.casefold(), rolls, n=1, cutoff=0)
        own = ", ".join(name for name, each in rolls.items() if each is not ROLLS.get(name))
        others = f"the pack has {own or 'none'}" if options.pack else "--help lists all"
        raise Refusal(
            f"There is no roll named “{options.roll}”. The nearest is {nearest}; {others}."
        )
    return roll, read_arguments(roll, options.args)
