"""Making a logged move again on the same dice, to overrule it or to reveal it."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from sessions.engine.dice import Dice, Die, Source
from sessions.engine.log.bodies import LoggedLine
from sessions.engine.log.content import EntryContent
from sessions.engine.odds import with_outcome
from sessions.engine.play import Play, SceneLike
from sessions.engine.records import Change, LoggedChange, Op, Prompt
from sessions.engine.rolls import Outcome, Roll, Tone, Verdict


@dataclass(frozen=True)
class Ruling:
    """The GM's choice of another outcome for one roll of an entry."""

    nth: int  # The roll's place among the entry's named rolls, from 0.
    line: LoggedLine
    roll: Roll[...]
    outcome: Outcome

    @property
    def id(self) -> str:
        return f"{self.nth}.{self.outcome.id}"


def rulings(content: EntryContent, rolls: Mapping[str, Roll[Any]]) -> Iterator[Ruling]:
    """Yield every way to overrule the entry. A plain outcome decides nothing, so is left out."""
    named = [(line, line.roll) for line in content.lines if line.roll]
    for nth, (line, rolled) in enumerate(named):
        for outcome in rolls[rolled.id].outcomes if rolled.id in rolls else ():
            if outcome.id != rolled.outcome and outcome.tone is not Tone.PLAIN:
                yield Ruling(nth, line, rolls[rolled.id], outcome)


class _CarriedDice(Dice):
    """Dice that repeat an entry's faces for each size of die, and then use `fresh` dice."""

    def __init__(self, earlier: EntryContent, fresh: Dice | None) -> None:
        super().__init__()
        self._fresh = fresh
        self._faces: defaultdict[int, deque[int]] = defaultdict(deque)
        for die in earlier.dice:
            self._faces[die.sides].append(die.face)

    def next_die(self, number: int, sides: int) -> Die | None:
        if faces := self._faces[sides]:
            return Die(number, sides, faces.popleft(), source=Source.CARRIED)
        return self._fresh.next_die(number, sides) if self._fresh else None


class OverruledDice(_CarriedDice):
    """Dice that repeat an entry's faces, and give one of its rolls the outcome of a ruling."""

    def __init__(self, earlier: EntryContent, ruling: Ruling, fresh: Dice) -> None:
        super().__init__(earlier, fresh)
        self.has_ruled = False
        self._ruling, self._judged = ruling, 0

    def judge(self, verdict: Verdict) -> Verdict:
        ruling, nth = self._ruling, self._judged
        self._judged += 1
        if nth != ruling.nth or verdict.roll is not ruling.roll:
            return verdict
        self.has_ruled = True
        return replace(with_outcome(verdict, ruling.outcome), is_overruled=True)


class LoggedDice(_CarriedDice):
    """Dice that repeat an entry's faces and outcomes, even if the numbers have changed since."""

    needs_odds = False

    def __init__(self, earlier: EntryContent) -> None:
        super().__init__(earlier, None)
        self._rolls = deque(line.roll for line in earlier.lines if line.roll)
        self._has_diverged = False

    @property
    def has_matched(self) -> bool:
        """Whether the move threw exactly the same dice, for the same rolls."""
        return not (self._has_diverged or self._rolls or any(self._faces.values()))

    def judge(self, verdict: Verdict) -> Verdict:
        if not (verdict.roll and self._rolls and self._rolls[0].id == verdict.roll.id):
            self._has_diverged = True
            return verdict
        logged = self._rolls.popleft()
        (outcome,) = (each for each in verdict.roll.outcomes if each.id == logged.outcome)
        return replace(verdict, outcome=outcome, facts=logged.facts)


def prompts_in(changes: Iterable[LoggedChange], op: Op) -> list[Prompt]:
    """Return the prompts that the changes create (asked) or remove (answered)."""
    found = (each for each in changes if (each.kind, each.op) == (Prompt.kind, op))
    return [convert(each.record, Prompt) for each in found]


def scene_for_replay(scene: SceneLike, made: Sequence[LoggedChange]) -> SceneLike:
    """Return the scene with the prompt that a hidden entry answered, and no other secret one."""
    secret = [each for each in scene.prompts if each.answer_audience]
    for op, prompts in ((Op.REMOVE, secret), (Op.CREATE, prompts_in(made, Op.REMOVE))):
        for prompt in prompts:
            scene = scene.after(Change(op, prompt, "", prompt.audience))
    return scene


def skip_changes_made(play: Play[Any], scene: SceneLike, made: Sequence[LoggedChange]) -> None:
    """Remove from a replayed move the changes that its hidden entry has `made` already.

    A question that is still waiting in the `scene` is asked again, in the open.
    """
    done = {each.key for each in prompts_in(made, Op.REMOVE)}
    unpaired = list(play.changes)
    for secret in prompts_in(made, Op.CREATE):
        again = next((each for each in unpaired if _asks(each, secret)), None)
        unpaired = [each for each in unpaired if each is not again]
        if scene.find(secret.key):
            play.changes.append(Change(Op.REMOVE, secret, "", secret.audience))
        elif again:
            done.add(again.record.key)
    play.changes = [each for each in play.changes if each.record.key not in done]


def _asks(change: Change, like: Prompt) -> bool:
    """Return whether the change creates a prompt for the same move and subject."""
    prompt = change.record
    if not (isinstance(prompt, Prompt) and change.op is Op.CREATE):
        return False
    return (prompt.move, prompt.subject) == (like.move, like.subject)
