"""What an entry holds: parts, each with its own audience, under one chained hash."""

import hashlib
import secrets
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import rfc8785
from msgspec import Struct, field, to_builtins

from sessions.engine.audience import Audience, Player, can_see
from sessions.engine.inputs import Choices, nested
from sessions.engine.moves import Call
from sessions.engine.play import Line, Play, private_to_keeper

GENESIS = "0" * 64


def digest(value: Any) -> str:
    """SHA-256 of the value's canonical JSON (RFC 8785)."""
    return hashlib.sha256(rfc8785.dumps(to_builtins(value))).hexdigest()


class Part(Struct, frozen=True):
    """The salt keeps a short hidden body, such as one d6, from being guessed by its digest."""

    audience: Audience
    body: dict[str, Any]
    salt: str = field(default_factory=lambda: secrets.token_hex(16))

    @property
    def digest(self) -> str:
        return digest({"salt": self.salt, "body": self.body})


def chained(head: Mapping[str, Any], parts: Sequence[Part]) -> str:
    """An entry's hash. It needs only the digest of a part, so hidden parts can stay hidden."""
    covers = [{"audience": part.audience, "digest": part.digest} for part in parts]
    return digest({**head, "parts": covers})


def visible(player: Player, parts: Iterable[Part]) -> list[Part]:
    return [part for part in parts if can_see(player, part.audience)]


def parts_of(call: Call, choices: Choices, play: Play[Any]) -> list[Part]:
    """Sort what a move did by audience. The first part names the move."""
    private = {each.name for each, _ in nested(call.inputs) if each.private}
    bodies: defaultdict[Audience, dict[str, Any]] = defaultdict(dict)
    bodies[play.audience] = {
        "move": call.move.id,
        "subject": call.subject.key,
        "actor": play.actor and {"key": play.actor.key, "name": play.actor.name},
        "title": play.title,
        "inputs": {name: value for name, value in choices.items() if name not in private},
    }
    for name in sorted(private & choices.keys()):
        audience = private_to_keeper(call.scene, call.subject)
        bodies[audience].setdefault("inputs", {})[name] = choices[name]
    # Parts are hashed apart, so each line and change carries its place in the whole.
    for order, line in enumerate(play.lines):
        bodies[line.audience].setdefault("lines", []).append({"order": order, **_logged(line)})
    for order, change in enumerate(play.changes):
        logged = {"order": order, **change.logged()}
        bodies[change.audience].setdefault("changes", []).append(logged)
    return [Part(audience, to_builtins(body)) for audience, body in bodies.items()]


def _logged(line: Line) -> dict[str, Any]:
    logged: dict[str, Any] = {"text": line.text, "tone": line.tone, "dice": line.dice}
    if (verdict := line.verdict) and verdict.roll:
        logged["roll"] = {
            "id": verdict.roll.id,
            "args": verdict.args,
            "outcome": verdict.outcome.id,
            "facts": verdict.facts,
        }
    return logged


class Reading(Struct, frozen=True):
    """An entry as one player reads it. With no title, it is a secret to them."""

    title: str
    actor: dict[str, str] | None
    lines: list[dict[str, Any]]
    changes: list[dict[str, Any]]
    seals: list[tuple[str, str]]
    is_open: bool

    @property
    def is_only_talk(self) -> bool:
        """Whether it is just dice or words, so that no page needs redrawing for it."""
        return bool(self.lines) and not self.changes

    @classmethod
    def of(cls, parts: Sequence[Part]) -> "Reading":
        first = next((part for part in parts if "move" in part.body), None)

        def gathered(name: str) -> list[dict[str, Any]]:
            found = (each for part in parts for each in part.body.get(name, ()))
            return sorted(found, key=lambda each: each["order"])

        return cls(
            title=first.body["title"] if first else "",
            actor=first.body.get("actor") if first else None,
            lines=gathered("lines"),
            changes=gathered("changes"),
            seals=[pair for part in parts for pair in part.body.get("seals", {}).items()],
            is_open=bool(first and first.audience.everyone),
        )
