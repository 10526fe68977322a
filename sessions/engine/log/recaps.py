"""Drafting a session's recap in Markdown. Each kind of record words its own changes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sessions.engine.log.content import UNDO, EntryContent
from sessions.engine.play import Scene
from sessions.engine.records import KINDS, LoggedChange, Topic

# Markdown's marks, with the bars and at signs that chat apps turn into spoilers and pings.
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#@]|^[-+=]")


class Moment(NamedTuple):
    """One entry of the session, with the name of the player who made it."""

    who: str
    content: EntryContent
    is_pinned: bool


def loose_ends(scene: Scene) -> list[str]:
    in_play = (record for record in scene.records if not scene.is_inactive(record))
    return [end for record in in_play if (end := record.loose_end(scene))]


def drafted(title: str, moments: Iterable[Moment], still_open: Sequence[str]) -> str:
    """Return a recap in Markdown. It hides nothing, so give it entries as `ONLOOKER` sees them."""
    by_kind: defaultdict[tuple[str, bool], list[LoggedChange]] = defaultdict(list)
    topics: dict[str, list[str]] = {topic: [] for topic in Topic if topic is not Topic.STILL_OPEN}
    for who, content, is_pinned in moments:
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
    said = "; ".join(content.sentences if not content.held else content.said)
    return f"{content.summary(who)}: {said}" if said else content.summary(who)


def _escape(sentence: str) -> str:
    one_line = " ".join(sentence.split())
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line))
