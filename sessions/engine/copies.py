"""The file that Download log gives, and `gmtools verify` reads."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct, ValidationError, convert, to_builtins

from sessions.engine.audience import Player
from sessions.engine.proof import Fault, Findings, Link, check
from sessions.engine.refusals import Refusal

FORMAT, VERSION = "gmtools-log", 1


class Copy(Struct, frozen=True, forbid_unknown_fields=True):
    """`reader` is the seat that downloaded it, and `head` the hash of entry `count`."""

    format: str
    version: int
    reader: Player
    count: int
    head: str
    entries: list[Any]

    def check(self) -> Findings:
        if self.count < 1:
            raise Fault("Entry 1 is missing.")
        return check(self.entries, self.reader, last=Link(self.count, self.head))

    def check_against(self, earlier: "Copy") -> None:
        """Expose a log that was rewritten whole since the other copy. Both must be sound."""
        for ours, theirs in zip(self.entries, earlier.entries, strict=False):
            if ours["hash"] != theirs["hash"]:
                raise Fault(f"Entry {ours['seq']} is not as the earlier copy has it.")
        if earlier.count > self.count:
            raise Fault(
                f"The log is cut off after entry {self.count}: "
                f"the earlier copy goes on to {earlier.count}."
            )


def written(reader: Player, last: Link, entries: Iterable[Any]) -> Iterator[str]:
    """The file, with each entry on a line of its own."""
    cover = to_builtins(Copy(FORMAT, VERSION, reader, last.seq, last.hash, []))
    yield json.dumps(cover, ensure_ascii=False).removesuffix("]}")
    for place, entry in enumerate(entries):
        yield ("," if place else "") + "\n" + json.dumps(entry, ensure_ascii=False)
    yield "\n]}\n"


def read(content: bytes) -> Copy:
    """A `Refusal` for what is no log at all, and a `Fault` for a log that has been damaged."""
    try:
        found = json.loads(content, object_pairs_hook=_without_twins)
    except (ValueError, RecursionError) as unreadable:
        raise _unreadable(content, unreadable) from unreadable
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        raise Refusal("It is JSON, but not a gmtools log. Use the file from Download log.")
    if isinstance(version := found.get("version"), int) and version != VERSION:
        raise Refusal(
            f"It is version {version} of the log format, and this gmtools reads "
            f"version {VERSION}. Use a newer gmtools."
        )
    try:
        return convert(found, Copy)
    except ValidationError as malformed:
        raise Fault(f"The lines before the first entry have been changed: {malformed}.") from None


def _without_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON readers differ on which of two like keys counts, so a repeat spoils its entry's hash."""
    return dict(pairs) | ({"repeated key": True} if len(dict(pairs)) < len(pairs) else {})


def _unreadable(content: bytes, error: Exception) -> Exception:
    if not re.match(rb"\W{0,9}?{[^\[]*" + FORMAT.encode(), content[:400]):
        return Refusal("It is not JSON. Use the file from Download log, as it was saved.")
    sound, rest = content, b""
    if isinstance(error, json.JSONDecodeError):
        sound, rest = error.doc[: error.pos].encode(), error.doc[error.pos :].encode()
    elif isinstance(error, UnicodeDecodeError):
        sound, rest = content[: error.start], content[error.start :]
    # Only the end of an entry has this key.
    whole = len(re.findall(rb'"hash":\s*"\w+"\s*}', sound))
    if b"}" not in rest:
        return Fault(f"The file is cut off after entry {whole}.")
    return Fault(f"The file has been changed: its JSON is broken after entry {whole}.")
