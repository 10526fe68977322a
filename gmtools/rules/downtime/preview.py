"""Previews of what passing time will do, found by rehearsing it on the lowest and highest dice."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import inf

from characters.rules.scene import Play, Scene
from sessions.engine.audience import ONLOOKER
from sessions.engine.calendar import moment
from sessions.engine.dice import Dice, ExtremeDice
from sessions.engine.records import Op, Prompt, Table
from sessions.engine.running.merging import repeated
from sessions.engine.running.scratch import scratch_play
from sessions.engine.text import numeral


def preview(scene: Scene, rule: Callable[[Play], None]) -> str:
    """Describe what the rule will do. Only what happens in both rehearsals is stated as certain."""
    low, high = (_rehearse(scene, rule, ExtremeDice(each, most=inf)) for each in (False, True))
    on_high_dice = set(_events(high))
    rolls = Counter(line.stake for line in low.lines if line.stake)
    remarks = [
        *_number_changes(low, high),
        *(each for each in _events(low) if each in on_high_dice),
        *(f"{sheet.name}: May die" for sheet in scene.party if _may_die(sheet.key, low, high)),
        *(repeated(f"{stake} is rolled for", times) for stake, times in rolls.items()),
    ]
    until = f"It will be {moment(low.scene.table.minute)}."
    lines = _group_by_character(scene, remarks) or ["Nothing else changes."]
    return "\n• ".join([until, *lines])


def _rehearse(scene: Scene, rule: Callable[[Play], None], dice: Dice) -> Play:
    play = scratch_play(scene, ONLOOKER, dice)
    rule(play)
    scene.settle(play)
    return play


def _may_die(key: str, *plays: Play) -> bool:
    """Return whether the character dies in some of these rehearsals and not in others."""
    return len({getattr(play.scene.find(key), "dead", False) for play in plays}) > 1


def _number_changes(*plays: Play) -> Iterator[str]:
    """Yield each number that changes, with the range that it may end in."""
    starts: dict[tuple[str, str, str], int] = {}
    for change in (each for play in plays for each in play.changes if each.label):
        ((field, (old, _)),) = change.altered().items()
        starts.setdefault((change.record.key, field, change.label), old)
    for (key, field, label), old in starts.items():
        ends = sorted({getattr(play.scene.find(key), field, 0) for play in plays})
        yield f"{label} {numeral(old)} → {' to '.join(map(numeral, ends))}"


def _events(play: Play) -> Iterator[str]:
    """Yield the lines, questions and changes that hold no dice or numbers."""
    yield from (line.text for line in play.lines if not (line.dice or line.verdict))
    for change in play.changes:
        if isinstance(change.record, Prompt) and change.op is Op.CREATE:
            yield change.record.question
        elif change.wording and not change.label and not isinstance(change.record, Table):
            yield change.wording


def _group_by_character(scene: Scene, remarks: list[str]) -> list[str]:
    """Join the remarks about each character into one line, and put all others last."""
    lines = []
    for heading in dict.fromkeys(f"{sheet.name}: " for sheet in scene.party):
        if theirs := [each.removeprefix(heading) for each in remarks if each.startswith(heading)]:
            lines.append(heading + " · ".join(theirs))
            remarks = [each for each in remarks if not each.startswith(heading)]
    return [*lines, *remarks]
