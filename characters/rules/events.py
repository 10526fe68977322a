"""What rules tell each other. The basics hear first, then the ruleset, then the add-ons."""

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
class ChangingOwner(Event):
    """The thing is about to leave its owner for another, or for the world."""

    thing: Thing


@dataclass(frozen=True)
class Expired(Event):
    """Its time ran out, and it has gone."""

    condition: Condition


@dataclass(frozen=True)
class FightBegan(Event):
    """Nobody is in it yet."""


@dataclass(frozen=True)
class FightEnding(Event):
    """Everyone is still in it."""


@dataclass(frozen=True)
class RoundBegan(Event):
    """Its order is not yet fixed."""


@dataclass(frozen=True)
class CharacterEvent(Event):
    """Something has happened to a character."""

    character: Character


class Retiring(CharacterEvent):
    """They are about to leave the party."""


@dataclass(frozen=True)
class Reassigned(CharacterEvent):
    """They have gone from the player in `character` to the one in `seat`."""

    seat: str


class Joined(CharacterEvent):
    """They have come into the fight."""


class Leaving(CharacterEvent):
    """They are about to walk out of the fight."""


class TurnBegan(CharacterEvent):
    """It is their turn."""


class TurnEnded(CharacterEvent):
    """Their turn is over. Their timed conditions count down next."""


class Reacting(CharacterEvent):
    """They are acting out of turn."""


class ReachedZero(CharacterEvent):
    """They have just lost their last HP. They go down, unless a listener handles this."""


class WentDown(CharacterEvent):
    """They are down or, if a foe, out."""


class Died(CharacterEvent):
    """They are about to be dead."""


def emit(play: Play, event: Event) -> bool:
    """Call each listener until one returns True, and return whether the event was so handled."""
    for listeners in play.scene.rules.listeners:
        # An earlier listener may have taken a passing body away.
        if isinstance(event, CharacterEvent) and event.character.key not in play.scene.sheets:
            return True
        if (listener := listeners.get(type(event))) and listener(play, event):
            return True
    return False


def discard(play: Play, row: Row, wording: str) -> None:
    """Remove a row, and let the rules that care about it have their say."""
    if play.scene.find(row.key):
        emit(play, Removing(row))
    if play.scene.find(row.key):
        play.remove(row, wording)


def end_conditions(play: Play, conditions: Iterable[Condition]) -> None:
    for condition in conditions:
        discard(play, condition, f"{condition.name} ends")


def pass_on(play: Play, thing: Thing, owner: str | None, wording: str) -> None:
    if thing.owner:
        emit(play, ChangingOwner(thing))
    play.set(thing, wording, owner=owner)
