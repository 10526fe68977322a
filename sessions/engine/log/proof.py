"""Checking a copy of the log, with nothing but the copy."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct, ValidationError, convert, json, to_builtins

from sessions.engine.audience import Audience, Player, can_see
from sessions.engine.dice import Die, Source
from sessions.engine.entries import GENESIS, Part, chained
from sessions.engine.log.content import EntryContent
from sessions.engine.log.ledger import Ledger, Throw, Trace
from sessions.engine.seals import Sealed, seal_of
from sessions.engine.text.wording import counted

OPENS, ENDS = "session.open", "session.end"
# It ends a session whose secrets stayed on the server that the campaign came from.
IMPORTS = "session.import"
MALFORMED = (ValidationError, ValueError, LookupError, TypeError, ArithmeticError)


class Fault(Exception):
    """The copy is not the log as it was written. The message names the first bad entry."""


class Withheld(Struct, frozen=True, forbid_unknown_fields=True):
    """What a copy holds of a part that its reader may not see."""

    audience: Audience
    digest: str


class Link(Struct, frozen=True):
    """A place in the chain: an entry's number and hash."""

    seq: int
    hash: str


START = Link(0, GENESIS)


def copied(head: Mapping[str, Any], hashed: str, parts: Iterable[Part], reader: Player) -> Any:
    """An entry as it stands in the reader's copy."""
    shown = [
        part if can_see(reader, part.audience) else Withheld(part.audience, part.digest)
        for part in parts
    ]
    return to_builtins({**head, "parts": shown, "hash": hashed})


@dataclass
class Findings:
    """What a sound copy holds. A die that an overruling carried over is not counted again."""

    first: int
    last: Link
    checked: int = 0
    waiting: int = 0
    unchecked: int = 0
    typed: int = 0
    hidden_entries: int = 0
    stranded: int = 0

    def sentences(self) -> list[str]:
        chain = f"The chain is whole, from entry {self.first:,} to entry {self.last.seq:,}."
        counts = [
            (self.checked, "face", "checked against the session's seal, and right"),
            (self.waiting, "face", "not yet checked, because the session has not ended"),
            (self.unchecked, "hidden face", "unchecked: only the GM's copy has their secret"),
            (self.stranded, "face", "unchecked: an import ended the session without its secrets"),
            (self.hidden_entries, "secret", "in the chain, but unchecked: hidden from this seat"),
            (self.typed, "face", "thrown on the table, which no seal covers"),
        ]
        return [chain, *(f"{counted(n, noun)} {state}." for n, noun, state in counts if n)]


def check(entries: Iterable[Any], reader: Player, *, last: Link, after: Link = START) -> Findings:
    """Check the entries that follow `after` and should end at `last`, or raise a `Fault`."""
    findings, rest = Findings(after.seq + 1, after), iter(entries)
    with closing(Ledger()) as ledger:
        audit = _Audit(reader, findings, ledger)
        for entry in rest:
            due = findings.last.seq + 1
            try:
                audit.follow(entry, rest)
            except MALFORMED as malformed:
                raise Fault(f"Entry {due} has been changed: it is not well formed.") from malformed
    reached = findings.last
    if reached.seq < last.seq:
        raise Fault(f"The log is cut off after entry {reached.seq}: it should end at {last.seq}.")
    if reached.seq > last.seq:
        raise Fault(f"Entry {last.seq + 1} has been added: the log should end at {last.seq}.")
    if reached.hash != last.hash:
        raise Fault(f"Entry {last.seq} has been changed: its hash is not the stated head.")
    return findings


def _faces(dice: Iterable[Die]) -> list[tuple[int, int]]:
    return [(die.sides, die.face) for die in dice]


class _Head(Struct, frozen=True):
    seq: int
    previous: str
    hash: str
    session: int
    token: str
    parts: list[dict[str, Any]]


@dataclass
class _Audit:
    """`seals` are those of the session that is open at this point in the log."""

    reader: Player
    findings: Findings
    ledger: Ledger
    session: int | None = None
    seals: Mapping[str, str] = field(default_factory=dict)

    def follow(self, entry: Any, rest: Iterator[Any]) -> None:
        head = convert(entry, _Head)
        parts = [
            convert(each, Part) if "body" in each else convert(each, Withheld)
            for each in head.parts
        ]
        hashed = {name: value for name, value in entry.items() if name not in ("parts", "hash")}
        # Reading a part fills in defaults, which must not stand in for what was taken out.
        is_whole = json.encode(parts, order="sorted") == json.encode(head.parts, order="sorted")
        # Digests are most of the work, so each is taken once.
        covers = [Withheld(part.audience, part.digest) for part in parts]
        if not is_whole or chained(hashed, covers) != head.hash:
            raise Fault(f"Entry {self.findings.last.seq + 1} has been changed: its hash is wrong.")
        self._link(head, rest)
        content = self._read(head, parts)
        if content.move == OPENS and self.session is None:
            self.session, self.seals = head.session, content.seals
        elif head.session != self.session or content.move == OPENS:
            raise Fault(f"Entry {head.seq} is not in the session that was open.")
        self._note_dice(head, parts, content)
        private = [cover.digest for cover in covers if not cover.audience.everyone]
        faces = _faces(content.dice) if len(content.parts) == len(parts) else None
        self.ledger.note(head.seq, head.token, Trace(private, faces))
        if content.move == ENDS:
            self._unseal(head.seq, content.seals)
        elif content.move == IMPORTS:
            self.findings.stranded += sum(len(throw.dice) for throw in self.ledger.release())
        if content.move in (ENDS, IMPORTS):
            self.session, self.findings.waiting = None, 0

    def _link(self, head: _Head, rest: Iterator[Any]) -> None:
        last = self.findings.last
        if head.seq <= last.seq:
            raise Fault(f"Entry {head.seq} appears again, after entry {last.seq}.")
        if (due := last.seq + 1) != head.seq:
            if any(isinstance(later, dict) and later.get("seq") == due for later in rest):
                raise Fault(f"Entry {due} is out of order: entry {head.seq} comes before it.")
            raise Fault(f"Entry {due} is missing.")
        if head.previous != last.hash:
            raise Fault(f"Entry {last.seq} or {head.seq} has been rewritten: they do not join.")
        if self.ledger.has_token(head.token):
            raise Fault(f"Entry {head.seq} uses the token of an earlier entry.")
        self.findings.last = Link(head.seq, head.hash)

    def _read(self, head: _Head, parts: list[Part | Withheld]) -> EntryContent:
        if any(
            isinstance(part, Withheld) and can_see(self.reader, part.audience) for part in parts
        ):
            raise Fault(f"Entry {head.seq} has been changed: a part of it has been taken out.")
        content = EntryContent([part for part in parts if isinstance(part, Part)])
        if content.disclosure and content.disclosed:
            shown = {part.digest for part in content.disclosed.parts}
            seq = content.disclosure.seq
            if self._can_see_back_to(seq) and shown.difference(self.ledger.trace_of(seq).digests):
                raise Fault(f"Entry {head.seq} reveals what entry {seq} lacks.")
        return content

    def _can_see_back_to(self, seq: int) -> bool:
        """A check of one session has not read the entries of those before it."""
        return not 0 < seq < self.findings.first

    def _note_dice(self, head: _Head, parts: list[Part | Withheld], content: EntryContent) -> None:
        numbers = [die.number for die in content.dice]
        is_whole = len(content.parts) == len(parts)
        if is_whole and numbers != list(range(len(numbers))):
            raise Fault(f"Entry {head.seq} skips or repeats a die.")
        if carried := _faces(die for die in content.dice if die.source is Source.CARRIED):
            seq = content.markings[0].seq if content.markings else 0
            thrown = self.ledger.trace_of(seq).faces if self._can_see_back_to(seq) else None
            if thrown is not None and not Counter(carried) <= Counter(thrown):
                raise Fault(f"Entry {head.seq} carries over dice that were never thrown.")
        self.findings.typed += sum(die.source is Source.TYPED for die in content.dice)
        self.findings.hidden_entries += isinstance(parts[0], Withheld)
        if sealed := [die for die in content.dice if die.source is Source.SEALED]:
            secret = "open" if parts[0].audience.everyone else "hidden"
            self.ledger.hold(Throw(head.seq, head.token, secret, sealed))
            self.findings.waiting += len(sealed)

    def _unseal(self, seq: int, published: Mapping[str, str]) -> None:
        secrets = {"open": published["open secret"]}
        if self.reader.is_gm:
            secrets["hidden"] = published["hidden secret"]
        if any(seal_of(secrets[name]) != self.seals[f"{name} seal"] for name in secrets):
            raise Fault(f"Entry {seq} publishes a secret that is not the one that was sealed.")
        for throw in self.ledger.release():
            if throw.secret not in secrets:
                self.findings.unchecked += len(throw.dice)
                continue
            sealed = Sealed(secrets[throw.secret], throw.token)
            for die in throw.dice:
                if not 0 < die.sides < 2**64:
                    raise Fault(f"Entry {throw.seq} has a die with {die.sides} sides.")
                if (due := sealed.face(die.number, die.sides)) != die.face:
                    raise Fault(
                        f"Entry {throw.seq} shows {die.face} on a d{die.sides} "
                        f"where the sealed dice gave {due}."
                    )
            self.findings.checked += len(throw.dice)
