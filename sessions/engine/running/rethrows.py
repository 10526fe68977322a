"""Throws that count as one roll: advantage, disadvantage and second chances."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any, TypeVar

from msgspec.structs import replace

from sessions.engine.dice import Dice, Die
from sessions.engine.odds import Odds, odds, with_outcome
from sessions.engine.play import Line, Play, SceneLike
from sessions.engine.rolls import Outcome, Roll, Tone, Verdict
from sessions.engine.running.scratch import scratch_keys

T = TypeVar("T")
_Rule = Callable[[Play[Any]], T]


def as_one_roll(play: Play[Any], rule: _Rule[T], *, keep_worst: bool = False, stake: str = "") -> T:
    """Run a rule that may throw a named roll again, and give all its throws one set of odds.

    The last throw counts or, with `keep_worst`, the first that went badly. The odds come from
    running the rule again for every other outcome of every throw, and `stake` labels them.
    """
    scene, start = play.scene, len(play.lines)
    result = rule(play)
    places = [at for at in range(start, len(play.lines)) if play.lines[at].verdict]
    throws = [play.lines[at] for at in places]
    # An overruled throw did not fall by chance, so each keeps the odds of one throw.
    if not throws or any(_verdict(line).is_overruled for line in throws):
        return result
    if play.dice.needs_odds and not all(_odds_of(line).are_known for line in throws):
        return result
    branches = list(_branches(play, scene, rule, throws)) if play.dice.needs_odds else []
    if branches and all(len(lines) == 1 for _, lines in branches):
        return result
    chances: defaultdict[Outcome, Fraction] = defaultdict(Fraction)
    for chance, lines in branches:
        chances[_outcome(lines[0], _final_throw(lines, keep_worst))] += chance
    first, final = throws[0], _final_throw(throws, keep_worst)
    # On a line that more people can read, the overall chance would give away a hidden number.
    holder = final if final.audience == first.audience else first
    going_well = sum((by for each, by in chances.items() if _goes_well(first, each)), Fraction())
    for at, line in zip(places, throws, strict=True):
        verdict = replace(
            _verdict(line),
            overall=tuple(chances.items()) if line is first else (),
            is_rethrow=line is not first,
            is_replaced=line is not final,
        )
        play.lines[at] = replace(
            line,
            verdict=verdict,
            chance=going_well if line is holder else None,
            stake=stake or line.stake,
        )
    return result


def would_throw(play: Play[Any], rule: _Rule[object]) -> bool:
    """Return whether the rule would throw any dice if it ran now. The play is not changed."""
    return bool(_replay(play, play.scene, rule, ()).dice.thrown)


def _branches(
    play: Play[Any], scene: SceneLike, rule: _Rule[object], throws: list[Line]
) -> Iterator[tuple[Fraction, list[Line]]]:
    """Yield the chance and the throws of the run that was made, and of every other possible run."""
    runs = [(0, throws)]
    while runs:
        settled, lines = runs.pop()
        chance, path = Fraction(1), [_verdict(line).outcome for line in lines]
        for place, line in enumerate(lines):
            possible = _odds_of(line).outcomes
            chance *= possible.get(path[place], 0)
            for other in possible if place >= settled else ():
                if other != path[place]:
                    replay = _replay(play, scene, rule, [*path[:place], other])
                    runs.append((place + 1, [each for each in replay.lines if each.verdict]))
        yield chance, lines


def _replay(
    play: Play[Any], scene: SceneLike, rule: _Rule[object], outcomes: Sequence[Outcome]
) -> Play[Any]:
    dice, keys = _GivenOutcomes(outcomes), scratch_keys("replay")
    replay = Play(scene, dice, player=play.player, actor=play.actor, action=0, new_key=keys)
    rule(replay)
    return replay


def _final_throw(throws: Sequence[Line], keep_worst: bool) -> Line:
    counting = [line for line in throws if not _verdict(line).is_replaced]
    bad = (line for line in counting if keep_worst and line.tone is Tone.BAD)
    return next(bad, counting[-1])


def _outcome(first: Line, final: Line) -> Outcome:
    """Return the final outcome as one of the first roll's, taking the plainest that fits."""
    roll, verdict = _roll(first), _verdict(final)
    if verdict.roll is roll:
        return verdict.outcome
    went_well = final.tone is Tone.GOOD
    return [each for each in roll.outcomes if _goes_well(first, each) == went_well][-1]


def _goes_well(line: Line, outcome: Outcome) -> bool:
    return outcome.tone is (Tone.BAD if line.is_unwelcome else Tone.GOOD)


def _verdict(line: Line) -> Verdict:
    assert line.verdict, "Only the line of a named roll is a throw."
    return line.verdict


def _odds_of(line: Line) -> Odds:
    return odds(_roll(line), **_verdict(line).args)


def _roll(line: Line) -> Roll[...]:
    roll = _verdict(line).roll
    assert roll, "A verdict comes from calling a named roll."
    return roll


class _GivenOutcomes(Dice):
    """Dice that all show a 1, and give the first named rolls the given outcomes."""

    needs_odds = False

    def __init__(self, outcomes: Sequence[Outcome]) -> None:
        super().__init__()
        self._outcomes = iter(outcomes)

    def next_die(self, number: int, sides: int) -> Die:
        return Die(number, sides, 1)

    def judge(self, verdict: Verdict) -> Verdict:
        outcome = next(self._outcomes, None)
        return with_outcome(verdict, outcome) if outcome else verdict
