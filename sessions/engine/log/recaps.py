"""Looking back on a session: a draft of its recap in Markdown, and each player's luck."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from sessions.engine.dice import Source
from sessions.engine.log.content import UNDO, EntryContent
from sessions.engine.play import SceneLike
from sessions.engine.records import KINDS, LoggedChange, Topic
from sessions.engine.rolls import Tone
from sessions.engine.table_moves import roll_dice

# Markdown's marks, with the bars and at signs that chat apps turn into spoilers and pings.
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#@]|^[-+=]")


class RecapEntry(NamedTuple):
    """One entry of the session, with the name of the player who made it."""

    who: str
    content: EntryContent
    is_pinned: bool


def loose_ends(scene: SceneLike) -> list[str]:
    in_play = (record for record in scene.records if not scene.is_inactive(record))
    return [end for record in in_play if (end := record.loose_end(scene))]


def draft_recap(title: str, entries: Iterable[RecapEntry], still_open: Sequence[str]) -> str:
    """Return a recap in Markdown. It hides nothing, so give it entries as `ONLOOKER` sees them."""
    by_kind: defaultdict[tuple[str, bool], list[LoggedChange]] = defaultdict(list)
    topics: dict[str, list[str]] = {topic: [] for topic in Topic if topic is not Topic.STILL_OPEN}
    for who, content, is_pinned in entries:
        for change in content.changes if content.move != UNDO else ():
            if not change.is_reversal:
                by_kind[change.kind, bool(change.owner and change.owner.is_foe)].append(change)
        if is_pinned:
            topics[Topic.PINS].append(_describe(who, content))
    for (kind, of_foes), changes in by_kind.items():
        recap = KINDS[kind].recap_of_foes if of_foes else KINDS[kind].recap_of
        for topic, sentence in recap(changes):
            topics.setdefault(topic, []).append(sentence)
    topics[Topic.STILL_OPEN] = list(still_open)
    sections = [
        f"## {topic}\n\n" + "\n".join(f"- {_escape(sentence)}" for sentence in sentences)
        for topic, sentences in topics.items()
        if sentences
    ]
    quiet = "Nobody was hurt, enriched or improved, and nothing was pinned."
    return "\n\n".join([f"# {_escape(title)}", *(sections or [quiet])])


def _describe(who: str, content: EntryContent) -> str:
    if content.disclosure and content.disclosed:
        who, content = content.disclosure.who, content.disclosed
    said = "; ".join(content.said if content.held else content.sentences)
    return f"{content.summary(who)}: {said}" if said else content.summary(who)


def _escape(sentence: str) -> str:
    one_line = " ".join(sentence.split())
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line))


@dataclass
class Totals:
    """What some rolls came to, beside the most that they could have and their average."""

    rolls: int = 0
    most: int = 0
    actual: int = 0
    expected: Fraction = Fraction()

    def add(self, most: int, actual: int, expected: Fraction) -> None:
        self.rolls += 1
        self.most += most
        self.actual += actual
        self.expected += expected


@dataclass
class Luck:
    tests: Totals = field(default_factory=Totals)  # Counts the rolls that went well.
    faces: Totals = field(default_factory=Totals)  # Adds up the free rolls that had no target.


def luck_of(rolls: Iterable[tuple[str, EntryContent]]) -> dict[str, Luck]:
    """Return each roller's luck. Rolls that were overruled or undone count as they fell."""
    luck: defaultdict[str, Luck] = defaultdict(Luck)
    for roller, content in rolls:
        for line in content.lines:
            if not line.dice or any(die.source is Source.CARRIED for die in line.dice):
                continue
            if line.chance is not None:
                luck[roller].tests.add(1, line.tone is Tone.GOOD, Fraction(line.chance))
            elif content.move == roll_dice.id:
                for die in line.dice:
                    luck[roller].faces.add(die.sides, die.face, Fraction(die.sides + 1, 2))
    return dict(luck)
