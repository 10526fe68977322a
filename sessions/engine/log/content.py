"""An entry as one player reads it: the parts that they may see, put back together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any

from msgspec import convert

from sessions.engine.audience import GM_ONLY, Audience
from sessions.engine.dice import Die, Source
from sessions.engine.entries import Part
from sessions.engine.log.bodies import Body, Disclosure, LoggedLine, Marking
from sessions.engine.records import TABLE, Actor, LoggedChange
from sessions.engine.text.typed import folded

UNDO, OVERRULE, REVEAL, PIN = "undo", "overrule", "reveal", "pin"
UNFINISHED = "unfinished"

_FINAL = ("session", "seat", REVEAL, PIN, UNFINISHED)
_in_order = attrgetter("order")


@dataclass(frozen=True)
class EntryContent:
    """With no title, the entry is a secret to the reader."""

    parts: Sequence[Part]

    @cached_property
    def bodies(self) -> list[Body]:
        return [convert(part.body, Body) for part in self.parts]

    @cached_property
    def heading(self) -> Body:
        return next((body for body in self.bodies if body.move), Body())

    @property
    def move(self) -> str:
        return self.heading.move

    @property
    def title(self) -> str:
        return self.heading.title

    @property
    def actor(self) -> Actor | None:
        return self.heading.actor

    @property
    def speaker(self) -> str:
        """The character whom the title is about, unless it is about the seat."""
        return self.actor.name if self.actor and self.move != OVERRULE else ""

    @cached_property
    def lines(self) -> list[LoggedLine]:
        return sorted((line for body in self.bodies for line in body.lines), key=_in_order)

    @cached_property
    def changes(self) -> list[LoggedChange]:
        return sorted((each for body in self.bodies for each in body.changes), key=_in_order)

    @property
    def held(self) -> list[LoggedChange]:
        return sorted((each for body in self.bodies for each in body.held), key=_in_order)

    @property
    def dice(self) -> list[Die]:
        return [die for line in self.lines for die in line.dice]

    @property
    def inputs(self) -> dict[str, Any]:
        return {name: value for body in self.bodies for name, value in body.inputs.items()}

    @property
    def seals(self) -> dict[str, str]:
        return {name: value for body in self.bodies for name, value in body.seals.items()}

    @property
    def markings(self) -> list[Marking]:
        return [marking for body in self.bodies for marking in body.markings]

    @property
    def disclosure(self) -> Disclosure | None:
        return self.heading.disclosure

    @cached_property
    def disclosed(self) -> "EntryContent | None":
        """The earlier entry that this one reveals."""
        told = [body.disclosure for body in self.bodies if body.disclosure]
        return EntryContent([part for each in told for part in each.parts]) if told else None

    @property
    def is_open(self) -> bool:
        return bool(self.title) and self.parts[self.bodies.index(self.heading)].audience.everyone

    @property
    def has_something_to_reveal(self) -> bool:
        """A change to the GM's prep does not: it is made at once, and says nothing."""
        return self.can_be_revealed and bool(self.lines or self.held)

    @property
    def can_be_revealed(self) -> bool:
        return any(body.meant_for for body in self.bodies)

    @property
    def can_be_undone(self) -> bool:
        return self.move.partition(".")[0] not in _FINAL

    @property
    def has_real_dice(self) -> bool:
        return any(die.source is Source.TYPED for die in self.dice)

    @property
    def is_only_talk(self) -> bool:
        """Whether it is just dice or words, so that no page needs redrawing for it."""
        return bool(self.lines) and not (self.changes or self.markings)

    @cached_property
    def asides(self) -> list[LoggedLine | LoggedChange]:
        """What only the GM is told, in an entry that is otherwise open."""
        pairs = zip(self.parts, self.bodies, strict=True)
        own = [body for part, body in pairs if part.audience == GM_ONLY and self.is_open]
        return [
            *(line for body in own for line in body.lines),
            *(each for body in own for each in body.changes),
        ]

    def changes_by_audience(self) -> list[tuple[LoggedChange, Audience]]:
        pairs = zip(self.parts, self.bodies, strict=True)
        found = [(change, part.audience) for part, body in pairs for change in body.changes]
        return sorted(found, key=lambda pair: pair[0].order)

    @property
    def moves(self) -> set[str]:
        return {content.move for content in self._with_disclosed()}

    @cached_property
    def keys(self) -> set[str]:
        """Those of every record that the entry is about."""
        keys = set()
        for content in self._with_disclosed():
            actors = [content.actor, *(change.owner for change in content.changes)]
            keys |= {content.heading.subject, *(actor.key for actor in actors if actor)}
            for change in content.changes:
                keys |= {change.key, *change.fields.get("owner", ())}
                keys.add(change.record.get("subject", ""))
                keys |= {TABLE} if change.sets_a_time else set()
        return keys - {"", None}

    @property
    def sentences(self) -> list[str]:
        """What it says, below its title."""
        quoted = []
        if shown := self.disclosed:
            quoted = [shown.title, *shown.said, *(each.wording for each in shown.changes)]
        changes = (change.wording for change in (*self.changes, *self.held))
        return list(filter(None, [*quoted, *self.said, *changes]))

    @property
    def said(self) -> list[str]:
        return [line.text for line in self.lines]

    def words(self, who: str) -> str:
        """All that a search by text looks through."""
        names = (each.actor.name for each in self._with_disclosed() if each.actor)
        return folded("\n".join([who, *names, self.title, *self.sentences]))

    def summary(self, who: str) -> str:
        return f"{self.speaker or who} {self.title}"

    def _with_disclosed(self) -> Iterator["EntryContent"]:
        yield self
        if self.disclosed:
            yield self.disclosed


def search_terms(parts: Sequence[Part], who: str) -> str:
    """Text in which the database can look for any word, move or key of an entry.

    It covers the hidden parts too, so what it finds must be checked against the seeker's reading.
    """
    content = EntryContent(parts)
    return "\n".join([*sorted(content.moves), *sorted(content.keys), content.words(who)])
