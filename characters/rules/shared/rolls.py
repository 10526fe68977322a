"""Rolls that several games share: X in N chances, contests, the 2d6 attempt and qi dice."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from characters.rules.items import Item
from characters.rules.modifiers import Sum
from characters.rules.scene import Play
from characters.rules.sheet import Sheet
from sessions.engine.dice import Dice
from sessions.engine.inputs import Number
from sessions.engine.rolls import FAILURE, SUCCESS, Outcome, Tone, Verdict, any_number, chance, roll
from sessions.engine.text import for_search


@dataclass(frozen=True)
class Chance:
    """Something that may happen."""

    of: str  # What is rolled for, as in "a misfire".
    then: str  # The words for when it happens.
    otherwise: str  # The words for when it does not.
    is_welcome: bool = False  # Whether its happening is good news.

    def happens(self, play: Play, x: int, n: int) -> bool:
        """Roll and log an x in n chance, and return whether it happens."""
        verdict = chance(play.dice, x=x, n=n)
        words = self.then if verdict.succeeded else self.otherwise
        text = f"{verdict.throw} for {self.of} ({x} in {n}): {words}"
        stake = self.of[0].upper() + self.of[1:]
        play.report(verdict, text, stake=stake, unwelcome=not self.is_welcome)
        return verdict.succeeded


FIRST = Outcome("first", Tone.GOOD)
DEADLOCK = Outcome("deadlock", Tone.OPEN)
SECOND = Outcome("second", Tone.BAD)

CONTEST = (FIRST, DEADLOCK, SECOND)


def contest(first: Verdict, second: Verdict) -> Verdict:
    """Compare two rolls under a number. A lone success wins, as does the higher of two."""
    ours, theirs = (side.throw if side.succeeded else 0 for side in (first, second))
    outcome = FIRST if ours > theirs else SECOND if theirs > ours else DEADLOCK
    return Verdict(outcome, first.throw, second.throw)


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


def make_attempt(dice: Dice, bonus: Sum, **has: bool) -> tuple[Verdict, str]:
    """Roll an attempt, and return its verdict and working. `has` is talent, time and tools."""
    missing = [f"no {what}" for what, is_had in has.items() if not is_had]
    verdict = attempt(dice, missing=len(missing), bonus=bonus.total)
    bonuses = [f"{label} {amount:+}".strip() for label, amount, _ in bonus.parts]
    reasons = ", ".join([*(missing or ["nothing missing"]), *bonuses])
    return verdict, f"{verdict.against(str(verdict.target))} ({reasons})"


def carries(sheet: Sheet, words: Iterable[str]) -> bool:
    """Return whether a character has a tool, which is any item with one of these words in it."""
    names = " ".join(for_search(item.name) for item in sheet.all(Item) if item.quantity)
    return any(re.search(rf"\b{word}s?\b", names) for word in words)


STEADY = Outcome("steady", Tone.PLAIN)
DRAINED = Outcome("drained", Tone.PLAIN)


@roll(
    "qi",
    Number("dice", "Qi dice", least=1, most=12, initial=2),
    outcomes=[STEADY, DRAINED],
    prices={"rerolls": "Dice drained"},
)
def qi(source: Dice, *, dice: int) -> Verdict:
    """Roll and add up the dice. Each 6 counts as 5 and is rolled again."""
    faces, rerolls = source.exploding(dice, 6)
    total = faces - rerolls
    return Verdict(DRAINED if rerolls else STEADY, total, facts={"sum": total, "rerolls": rerolls})
