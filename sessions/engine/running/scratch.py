"""Plays that are never stored, for previews, rehearsals and trying things out."""

from collections.abc import Callable
from itertools import count
from typing import TypeVar

from sessions.engine.audience import Player
from sessions.engine.dice import Dice
from sessions.engine.play import Play, SceneLike

S = TypeVar("S", bound=SceneLike)


def scratch_keys(prefix: str) -> Callable[[], str]:
    """Return a maker of keys. Plays whose records may meet need different prefixes."""
    return (f"{prefix}-{number}" for number in count()).__next__


def scratch_play(scene: S, player: Player, dice: Dice, prefix: str = "aside") -> Play[S]:
    """Return a play whose lines and changes are thrown away."""
    return Play(scene, dice, player=player, actor=None, action=0, new_key=scratch_keys(prefix))
