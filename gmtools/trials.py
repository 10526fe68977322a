"""Trying a roll away from any table: its odds as charts, and a throw that nothing records."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from sessions.engine.charts import Bars, Histogram, bars, distribution
from sessions.engine.dice import Die, Unsealed
from sessions.engine.odds import odds
from sessions.engine.rolls import Outcome, Roll, facts_in_words


@dataclass(frozen=True)
class Throw:
    dice: Sequence[Die]
    outcome: Outcome
    facts: Mapping[str, str]


@dataclass(frozen=True)
class Trial:
    outcomes: Bars
    prices: Mapping[str, Bars | Histogram]
    exact: bool
    throw: Throw | None


def try_out(roll: Roll[...], args: Mapping[str, Any], *, throwing: bool) -> Trial:
    """Impossible outcomes keep their place, so that the chart holds still as the form changes."""
    found = odds(roll, **args)
    return Trial(
        outcomes=bars(
            (outcome.label, found.outcomes.get(outcome, Fraction()), outcome.tone)
            for outcome in roll.outcomes
        ),
        prices={label: distribution(found.prices[fact]) for fact, label in roll.prices.items()},
        exact=found.exact,
        throw=_throw(roll, args) if throwing else None,
    )


def _throw(roll: Roll[...], args: Mapping[str, Any]) -> Throw:
    dice = Unsealed()
    verdict = roll(dice, **args)
    return Throw(dice.thrown, verdict.outcome, facts_in_words(verdict))
