"""Taking back questions whose moment has passed."""

from characters.rules.scene import Play
from sessions.engine.moves import Move
from sessions.engine.records import Record


def let_lapse(play: Play, subject: Record, *answers: Move) -> None:
    """Close whatever is asked about the subject that one of these moves would answer."""
    for answer in answers:
        for prompt in play.scene.open_prompts(answer, subject):
            play.close(prompt)
