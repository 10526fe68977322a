"""Folding a page of History, into the same lines as `static/js/log/folds.js` makes of the log."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.utils.safestring import SafeString

from sessions.engine.log.bodies import EntryMark
from sessions.engine.log.folds import Fold, Folding
from sessions.history.rendering import fold_of, render_entry
from sessions.models import Entry, Seat

_WORDS = {
    Fold.PREP: ("change to your prep", "changes to your prep"),
    Fold.EDIT: ("edit", "edits"),
    Fold.TURN: ("turn passes", "turns pass"),
}


@dataclass(frozen=True)
class ListedEntry:
    seq: int
    html: SafeString
    fold: Folding
    ends: str  # The key of the draft that it ends, if it still stands.

    @classmethod
    def of(cls, entry: Entry, seat: Seat, marks: Collection[EntryMark]) -> "ListedEntry":
        content = entry.content_for(seat.player)
        html = render_entry(entry, seat.player, seat.campaign.log_glossary, marks)
        ends = "" if EntryMark.UNDONE in marks else content.removed
        return cls(entry.seq, html, fold_of(entry, content), ends)


@dataclass(frozen=True)
class EntryGroup:
    """Entries that are listed together. With a `label`, they are folded under it."""

    entries: Sequence[ListedEntry]
    label: str = ""
    follows_its_entry: bool = False  # Whether it is the steps of the entry before it.


def folded(entries: Sequence[ListedEntry]) -> Iterator[EntryGroup]:
    """Fold each draft's steps, and each run of two or more routine entries."""
    for is_routine, group in groupby(_with_steps_gathered(entries), _is_routine):
        sections = list(group)
        if is_routine and len(sections) > 1:
            run = [each.entries[0] for each in sections]
            yield EntryGroup(run, _label(each.fold for each in run))
        else:
            yield from sections


def _with_steps_gathered(entries: Sequence[ListedEntry]) -> Iterator[EntryGroup]:
    """Put a draft's steps under the entry that ends it, or else where the latest of them was."""
    steps = defaultdict(list)
    for entry in entries:
        if entry.fold.draft:
            steps[entry.fold.draft].append(entry)
    ended = {each.ends for each in entries if not each.fold.draft}
    for entry in entries:
        if not (draft := entry.fold.draft):
            yield EntryGroup([entry])
            if entry.ends in steps:
                yield EntryGroup(
                    steps[entry.ends], "The steps that led here", follows_its_entry=True
                )
        elif draft not in ended and entry is steps[draft][-1]:
            yield EntryGroup(steps[draft], steps[draft][0].fold.label)


def _is_routine(section: EntryGroup) -> bool:
    return not section.label and section.entries[0].fold.kind in (Fold.HIDDEN, *_WORDS)


def _label(run: Iterable[Folding]) -> str:
    """Count each kind of entry. Hidden ones are told apart by who made them, and not counted."""
    counts: Counter[str] = Counter()
    phrases: dict[str, str] = {}
    for kind, label, _ in run:
        if kind in _WORDS:
            counts[kind] += 1
            phrase = f"{counts[kind]} {_WORDS[kind][counts[kind] > 1]}"
            phrases[kind] = f"{phrase}. {label}" if label else phrase
        else:
            phrases[label] = label
    return " · ".join(phrases.values())
