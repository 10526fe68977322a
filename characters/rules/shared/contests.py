"""Opposed rolls in games where each side rolls under a number, and higher is better."""

from sessions.engine.rolls import Outcome, Tone, Verdict

FIRST = Outcome("first", Tone.GOOD)
DEADLOCK = Outcome("deadlock", Tone.OPEN)
SECOND = Outcome("second", Tone.BAD)

CONTEST = (FIRST, DEADLOCK, SECOND)


def contest(first: Verdict, second: Verdict) -> Verdict:
    """Compare two rolls. A lone success wins, as does the higher of two. Otherwise nobody does."""
    ours, theirs = (side.throw if side.succeeded else 0 for side in (first, second))
    outcome = FIRST if ours > theirs else SECOND if theirs > ours else DEADLOCK
    return Verdict(outcome, first.throw, second.throw)
