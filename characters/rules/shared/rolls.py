"""Rolls that several games share: X in N chances, contests, the 2d6 attempt and qi dice."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from characters.rules.items import Item
from characters.rules.modifiers import About, Modifier, Sum, roll_over, roll_under
from characters.rules.roles import roll_about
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
        text = f"rolled {verdict.throw} for {self.of}, a chance of {x} in {n}"
        headline, stake = (each[0].upper() + each[1:] for each in (words, self.of))
        play.report(verdict, text, headline=headline, stake=stake, unwelcome=not self.is_welcome)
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


def report_contest(
    play: Play,
    verdict: Verdict,
    sheet: Sheet,
    other: Sheet | None,
    *targets: Sum,
    least: int | None = None,
) -> None:
    """Log a contest, given each side's target and the `least` that the game lets a target be."""
    assert verdict.target is not None, "A contest holds the second throw as its target."
    names = sheet.name, other.name if other else "The other side"
    winner = {FIRST: names[0], SECOND: names[1]}.get(verdict.outcome, "Nobody")
    sides = (
        f"{name} {roll_under(throw, target, needed=least and max(least, target.total))}"
        for name, throw, target in zip(names, (verdict.throw, verdict.target), targets, strict=True)
    )
    working = ". ".join([*sides, "The higher roll that passes wins"])
    is_hidden = bool(other and other.character.is_hidden)
    play.report(verdict, working, headline=f"{winner} wins", is_hidden=is_hidden)


CLEAN = Outcome("clean", Tone.GOOD, "Clean success")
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
    return verdict, roll_over(verdict.throw, bonus, EASIEST + len(missing), ", ".join(missing))


def roll_attempt(play: Play, sheet: Sheet, about: About, bonus: Sum, **has: bool) -> Verdict:
    """Roll and log an attempt that is not an attack."""

    def once(play: Play, modifiers: list[Modifier]) -> Verdict:
        verdict, working = make_attempt(play.dice, bonus.plus(modifiers), **has)
        play.report(verdict, working)
        return verdict

    return roll_about(play, sheet, about, once)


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


def qi_working(verdict: Verdict) -> str:
    """Return the working of a `qi` roll, which explains its 6s if it had any."""
    rule = ", as each 6 counts 5 and is rolled again" if verdict.facts["rerolls"] else ""
    return f"rolled {verdict.throw}{rule}"
