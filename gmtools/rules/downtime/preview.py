"""What downtime will do to whom, found by rehearsing it on the lowest dice and the highest."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count
from math import inf

from characters.rules.scene import Play, Scene
from sessions.engine.audience import ONLOOKER
from sessions.engine.calendar import moment
from sessions.engine.dice import Dice
from sessions.engine.records import Op, Prompt, Table
from sessions.engine.running.folding import repeated
from sessions.engine.running.stakes import Extreme


def preview(scene: Scene, chores: Callable[[Play], None]) -> str:
    """What happens on both is told as certain. What hangs on a roll is told as that roll."""
    low, high = (_rehearsed(scene, chores, Extreme(each, most=inf)) for each in (False, True))
    on_high_dice = set(_happenings(high))
    rolls = Counter(line.stake for line in low.lines if line.stake)
    told = [
        *_numbers(low, high),
        *(each for each in _happenings(low) if each in on_high_dice),
        *(f"{sheet.name}: May die" for sheet in scene.party if _is_at_stake(sheet.key, low, high)),
        *(repeated(f"{stake} is rolled for", times) for stake, times in rolls.items()),
    ]
    until = f"It will be {moment(low.scene.table.minute)}."
    lines = _by_character(scene, told) or ["Nothing else changes."]
    return "\n• ".join([until, *lines])


def _rehearsed(scene: Scene, chores: Callable[[Play], None], dice: Dice) -> Play:
    keys = (f"rehearsal {number}" for number in count())
    play = Play(scene, dice, player=ONLOOKER, actor=None, action=0, new_key=keys.__next__)
    chores(play)
    scene.settle(play)
    return play


def _is_at_stake(key: str, *plays: Play) -> bool:
    """Whether the character dies in some of these and not in others."""
    return len({getattr(play.scene.find(key), "dead", False) for play in plays}) > 1


def _numbers(*plays: Play) -> Iterator[str]:
    starts: dict[tuple[str, str, str], int] = {}
    for change in (each for play in plays for each in play.changes if each.label):
        ((field, (old, _)),) = change.altered().items()
        starts.setdefault((change.record.key, field, change.label), old)
    for (key, field, label), old in starts.items():
        ends = sorted({getattr(play.scene.find(key), field, 0) for play in plays})
        yield f"{label} {old} → {' to '.join(map(str, ends))}"


def _happenings(play: Play) -> Iterator[str]:
    yield from (line.text for line in play.lines if not (line.dice or line.verdict))
    for change in play.changes:
        if isinstance(change.record, Prompt) and change.op is Op.CREATE:
            yield change.record.question
        elif change.wording and not change.label and not isinstance(change.record, Table):
            yield change.wording


def _by_character(scene: Scene, told: list[str]) -> list[str]:
    """A line for each character that something is told of, and then the rest."""
    lines = []
    for heading in dict.fromkeys(f"{sheet.name}: " for sheet in scene.party):
        if theirs := [each.removeprefix(heading) for each in told if each.startswith(heading)]:
            lines.append(heading + " · ".join(theirs))
            told = [each for each in told if not each.startswith(heading)]
    return [*lines, *told]
