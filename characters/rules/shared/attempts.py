"""The 2d6 attempt, which is harder for each of talent, time and tools that is missing."""

import re
from collections.abc import Iterable

from characters.rules.items import Item
from characters.rules.modifiers import Derived
from characters.rules.sheet import Sheet
from sessions.engine.dice import Dice
from sessions.engine.inputs import Number
from sessions.engine.rolls import FAILURE, SUCCESS, Outcome, Tone, Verdict, any_number, roll
from sessions.engine.text.typed import folded

CLEAN = Outcome("clean", Tone.GOOD)
CLEAN_FROM = 10
EASIEST = 5


@roll(
    "talent",
    Number("missing", "Missing", least=0, most=3, initial=1, hint="Of talent, time and tools."),
    any_number("bonus", "Bonus", 0),
    outcomes=[CLEAN, SUCCESS, FAILURE],
)
def attempt(dice: Dice, *, missing: int, bonus: int) -> Verdict:
    """Roll 2d6 and add the bonus. It needs 5 plus the number missing, and 10 is clean."""
    total, target = dice.total(2, 6) + bonus, EASIEST + missing
    if total >= CLEAN_FROM:
        return Verdict(CLEAN, total, target)
    return Verdict(SUCCESS if total >= target else FAILURE, total, target)


def make_attempt(dice: Dice, bonus: Derived, **has: bool) -> tuple[Verdict, str]:
    """Roll an attempt, and return its verdict and working. `has` is talent, time and tools."""
    missing = [f"no {what}" for what, is_had in has.items() if not is_had]
    verdict = attempt(dice, missing=len(missing), bonus=bonus.total)
    bonuses = [f"{label} {amount:+}".strip() for label, amount, _ in bonus.parts]
    reasons = ", ".join([*(missing or ["nothing missing"]), *bonuses])
    return verdict, f"{verdict.against(str(verdict.target))} ({reasons})"


def carries(sheet: Sheet, words: Iterable[str]) -> bool:
    """Return whether a character has a tool, which is any item with one of these words in it."""
    names = " ".join(folded(item.name) for item in sheet.all(Item) if item.quantity)
    return any(re.search(rf"\b{word}s?\b", names) for word in words)
