"""The facts of a verdict, in words."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from sessions.engine.rolls import Verdict


def in_words(value: Any) -> str:
    match value:
        case None:
            return "None"
        case bool():
            return "Yes" if value else "No"
        case list() | tuple():
            return ", ".join(map(in_words, value))
    return str(value)


def facts_in_words(verdict: Verdict) -> dict[str, str]:
    """Each by the label that its roll gives it as a price, or else by its name."""
    labels = verdict.roll.prices if verdict.roll else {}
    return {
        labels.get(fact, fact.replace("_", " ").capitalize()): in_words(value)
        for fact, value in verdict.facts.items()
    }


def ascending(chances: Mapping[Any, Fraction]) -> dict[Any, Fraction]:
    """The chances of a fact's values, from None upward."""
    return dict(sorted(chances.items(), key=lambda each: (each[0] is not None, each[0])))
