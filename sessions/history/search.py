"""Searching the log. The database narrows a search, and what the seat may read decides it."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from msgspec import convert

from sessions.engine.log.bodies import EntryMark
from sessions.engine.log.content import EntryContent
from sessions.engine.records import KINDS, LoggedChange, Op
from sessions.engine.text import for_search
from sessions.models import Entry, GameSession, Seat
from sessions.storage.scans import scan

MOST_CHANGES = 20


@dataclass(frozen=True)
class Search:
    """The filters of a search. An empty one matches everything."""

    session: int | None = None
    character: str = ""
    moves: frozenset[str] = frozenset()
    text: str = ""  # Matches if each of its words is in the entry.
    pinned: bool = False

    @property
    def words(self) -> list[str]:
        return for_search(self.text).split()

    @property
    def lists_everything(self) -> bool:
        """Whether it picks out nothing, except perhaps one session."""
        return not (self.character or self.moves or self.words or self.pinned)

    def matches(self, content: EntryContent, who: str) -> bool:
        said = content.words(who) if self.words else ""
        return (
            (not self.character or self.character in content.keys)
            and (not self.moves or bool(self.moves & content.moves))
            and all(word in said for word in self.words)
        )


def find_entries(seat: Seat, search: Search, *, after: int = 0) -> Iterator[Entry]:
    """Yield the entries that match in what this seat may read, oldest first."""
    campaign = seat.campaign
    entries = campaign.entries.after(after).filter(seq__lte=campaign.last_seq)
    if search.session:
        entries = entries.filter(session__number=search.session)
    if search.pinned:
        entries = entries.filter(seq__in=campaign.marked(EntryMark.PINNED))
    if search.moves:
        entries = entries.mentioning_any(search.moves)
    for term in filter(None, [search.character, *search.words]):
        entries = entries.filter(search_terms__contains=term)
    for entry in scan(entries.select_related("seat", "session")):
        if search.matches(entry.content_for(seat.player), entry.who):
            yield entry


def find_recaps(
    sessions: Iterable[GameSession], search: Search
) -> Iterator[tuple[GameSession, str]]:
    """Yield each session whose GM-written recap has the words, with the line that has the most."""
    if not (words := search.words) or search.character or search.moves or search.pinned:
        return
    for session in sessions:
        text = for_search(session.recap)
        if search.session in (None, session.number) and all(word in text for word in words):
            lines = zip(session.recap.split("\n"), text.split("\n"), strict=True)
            yield session, max(lines, key=lambda line: sum(word in line[1] for word in words))[0]


class HistoryItem(NamedTuple):
    """An entry that changed a number or a card, and the changes that it made."""

    entry: Entry
    summary: str
    sentences: list[str]


def change_history(seat: Seat, sources: Mapping[str, Collection[str]]) -> list[HistoryItem]:
    """Return the latest entries that changed `sources`, which maps records' keys to fields.

    A key with no fields stands for the whole record.
    """

    def is_relevant(change: LoggedChange) -> bool:
        if (fields := sources.get(change.key)) is None:
            return False
        is_whole = change.op in (Op.CREATE, Op.REMOVE)
        return is_whole or not fields or any(f in fields for f in (change.field, *change.fields))

    def items() -> Iterator[HistoryItem]:
        entries = seat.campaign.entries.mentioning_any(sources)
        for entry in scan(entries, newest_first=True, step=2 * MOST_CHANGES):
            content = entry.content_for(seat.player)
            if changes := list(filter(is_relevant, content.changes)):
                sentences = filter(None, map(_describe, changes))
                yield HistoryItem(entry, content.summary(entry.who), list(sentences))

    return list(islice(items(), MOST_CHANGES)) if sources else []


def _describe(change: LoggedChange) -> str:
    """Return the change's own wording, or make one for a new character's rows and numbers."""
    if change.wording:
        return change.wording
    if change.op is Op.CREATE and change.owner:
        return convert(change.record, KINDS[change.kind]).introduction
    return f"Starts at {change.after}" if change.op is Op.ADD and not change.is_reversal else ""
