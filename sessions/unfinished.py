"""The entry for real dice that met a hidden number, in a move that then stopped short.

What is asked for next, or refused, tells the player how those faces did. With no entry, they could
try one face after another until they had found the number.
"""

from collections.abc import Sequence
from typing import Any

from sessions.engine.audience import EVERYONE, Audience, can_see
from sessions.engine.bodies import bodies_of
from sessions.engine.dice import Die, Scripted, Source
from sessions.engine.inputs import Choices
from sessions.engine.moves import Call
from sessions.engine.play import Play
from sessions.engine.readings import UNFINISHED, Reading
from sessions.log import Desk
from sessions.models import new_key


def log_unfinished(
    desk: Desk, call: Call, choices: Choices, play: Play[Any], veil: Audience
) -> None:
    """It changes nothing, and is not written twice running for the same faces."""
    if not (tried := _tried_against_secrets(play)):
        return
    note = Play(
        call.scene, Scripted(()), player=call.player, actor=play.actor, action=0, new_key=new_key
    )
    note.title = play.title or call.move.label
    note.say(f"Real dice so far: {', '.join(die.shown or str(die.face) for die in tried)}")
    bodies = bodies_of(call, choices, note, veil)
    bodies[EVERYONE].move = UNFINISHED
    parts = bodies.parts(veil)
    last = desk.campaign.entries.filter(seat=desk.seat).order_by("seq").last()
    if not last or last.reading.bodies != Reading(parts).bodies:
        desk.append(parts)


def _tried_against_secrets(play: Play[Any]) -> Sequence[Die]:
    """The typed dice up to the last thing that happened out of the player's sight."""
    lines = list(play.lines)
    if all(can_see(play.player, change.audience) for change in play.changes):
        while lines and can_see(play.player, lines[-1].audience):
            lines.pop()
    return [die for line in lines for die in line.dice if die.source is Source.TYPED]
