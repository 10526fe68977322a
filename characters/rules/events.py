"""What rules tell each other. The ruleset hears first, then the add-ons in registry order."""

from collections.abc import Iterable
from dataclasses import dataclass

from characters.rules.rows import Condition
from characters.rules.scene import Play
from characters.rules.sheet import Character, Row, Thing


@dataclass(frozen=True)
class Event:
    pass


@dataclass(frozen=True)
class Rested(Event):
    character: Character
    is_night: bool


@dataclass(frozen=True)
class TimePassed(Event):
    start: int
    end: int


@dataclass(frozen=True)
class Removing(Event):
    """The row is about to go, because its time is up or by hand."""

    row: Row


@dataclass(frozen=True)
class LettingGo(Event):
    """The thing is about to leave its owner for another, or for the world."""

    thing: Thing


@dataclass(frozen=True)
class Retiring(Event):
    character: Character


def tell(play: Play, event: Event) -> None:
    for module in play.scene.rules.modules:
        if listener := module.listeners.get(type(event)):
            listener(play, event)


def discard(play: Play, row: Row, wording: str) -> None:
    """Remove a row, and let the rules that care about it have their say."""
    tell(play, Removing(row))
    play.remove(row, wording)


def end_conditions(play: Play, conditions: Iterable[Condition]) -> None:
    for condition in conditions:
        discard(play, condition, f"{condition.name} ends")


def pass_on(play: Play, thing: Thing, owner: str | None, wording: str) -> None:
    if thing.owner:
        tell(play, LettingGo(thing))
    play.set(thing, wording, owner=owner)
