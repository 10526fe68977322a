"""A copy of the log, as Download log saves it and `gmtools verify` reads it."""

import io
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any

from msgspec import Struct, ValidationError, convert, to_builtins

from sessions.engine.audience import Player
from sessions.engine.log import documents
from sessions.engine.log.documents import CAMPAIGN, LOG, Document
from sessions.engine.log.proof import Fault, Findings, Link, check

# A wrapper, such as a progress bar, that is given entries and their number and yields them.
Progress = Callable[[Iterable[Any], int], Iterable[Any]]


def no_progress(entries: Iterable[Any], count: int) -> Iterable[Any]:
    return entries


class LogCopy(Struct, frozen=True, forbid_unknown_fields=True):
    """One player's copy of the whole log. A campaign's export holds one too."""

    format: str
    version: int
    reader: Player  # The player who downloaded it.
    count: int
    head: str  # The hash of entry `count`, the last.
    entries: Any

    def check(self, progress: Progress = no_progress) -> Findings:
        if self.count < 1:
            raise Fault("Entry 1 is missing.")
        entries = progress(self.entries, self.count)
        return check(entries, self.reader, last=Link(self.count, self.head))

    def check_against(self, earlier: "LogCopy", progress: Progress = no_progress) -> None:
        """Raise a `Fault` if the log was rewritten since an earlier copy. Check both first."""
        pairs = zip(self.entries, earlier.entries, strict=False)
        for ours, theirs in progress(pairs, earlier.count):
            if ours["hash"] != theirs["hash"]:
                raise Fault(f"Entry {ours['seq']} is not as the earlier copy has it.")
        if earlier.count > self.count:
            raise Fault(
                f"The log is cut off after entry {self.count}: "
                f"the earlier copy goes on to {earlier.count}."
            )


def serialise(reader: Player, last: Link, entries: Iterable[Any]) -> Iterator[str]:
    header = to_builtins(LogCopy(LOG.name, LOG.version, reader, last.seq, last.hash, []))
    return documents.serialise(header, entries)


def read(content: bytes | IO[bytes]) -> LogCopy:
    """Open a copy. Raise a `Refusal` if the file is no log, and a `Fault` if it is damaged.

    Only the header is read now, so a file must stay open for as long as its copy is used.
    """
    file = io.BytesIO(content) if isinstance(content, bytes) else content
    return from_document(Document(file, LOG, CAMPAIGN))


def from_document(document: Document) -> LogCopy:
    extra_keys = set(document.format.keys) - set(LOG.keys)
    header = {key: value for key, value in document.header.items() if key not in extra_keys}
    try:
        return convert(header | ({"entries": document} if document.has_entries else {}), LogCopy)
    except ValidationError as malformed:
        raise Fault(f"The lines before the first entry have been changed: {malformed}.") from None
