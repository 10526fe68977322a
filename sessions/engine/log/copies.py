"""The file that Download log gives, and `gmtools verify` reads. A campaign's export is one too."""

import io
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any

from msgspec import Struct, ValidationError, convert, to_builtins

from sessions.engine.audience import Player
from sessions.engine.log import documents
from sessions.engine.log.documents import CAMPAIGN, LOG, Document
from sessions.engine.log.proof import Fault, Findings, Link, check

FORMAT, VERSION = LOG.name, LOG.version

# It is given entries and their number, and hands them on. A progress bar is one.
Watch = Callable[[Iterable[Any], int], Iterable[Any]]


def unwatched(entries: Iterable[Any], count: int) -> Iterable[Any]:
    return entries


class Copy(Struct, frozen=True, forbid_unknown_fields=True):
    """`reader` is the seat that downloaded it, and `head` the hash of entry `count`."""

    format: str
    version: int
    reader: Player
    count: int
    head: str
    entries: Any

    def check(self, watch: Watch = unwatched) -> Findings:
        if self.count < 1:
            raise Fault("Entry 1 is missing.")
        return check(watch(self.entries, self.count), self.reader, last=Link(self.count, self.head))

    def check_against(self, earlier: "Copy", watch: Watch = unwatched) -> None:
        """Expose a log that was rewritten whole since the other copy. Both must be sound."""
        for ours, theirs in watch(zip(self.entries, earlier.entries, strict=False), earlier.count):
            if ours["hash"] != theirs["hash"]:
                raise Fault(f"Entry {ours['seq']} is not as the earlier copy has it.")
        if earlier.count > self.count:
            raise Fault(
                f"The log is cut off after entry {self.count}: "
                f"the earlier copy goes on to {earlier.count}."
            )


def written(reader: Player, last: Link, entries: Iterable[Any]) -> Iterator[str]:
    cover = to_builtins(Copy(FORMAT, VERSION, reader, last.seq, last.hash, []))
    return documents.written(cover, entries)


def read(content: bytes | IO[bytes]) -> Copy:
    """A `Refusal` for what is no log at all, and a `Fault` for a log that has been damaged.

    Only the cover is read now, so a file must stay open for as long as its copy is used.
    """
    file = io.BytesIO(content) if isinstance(content, bytes) else content
    return held_in(Document(file, LOG, CAMPAIGN))


def held_in(document: Document) -> Copy:
    besides = set(document.format.keys) - set(LOG.keys)
    cover = {key: value for key, value in document.cover.items() if key not in besides}
    try:
        return convert(cover | ({"entries": document} if document.has_entries else {}), Copy)
    except ValidationError as malformed:
        raise Fault(f"The lines before the first entry have been changed: {malformed}.") from None
