"""The moves that every table has, whatever its rules."""

from typing import Any

from sessions.engine import notation
from sessions.engine.audience import can_see
from sessions.engine.inputs import Text
from sessions.engine.moves import By, move
from sessions.engine.play import Play
from sessions.engine.records import Prompt, Table
from sessions.engine.refusals import NotYours


@move("dice", "Roll", by=By.ANYONE, inputs=[Text("dice", "Dice", longest=1000)], sight=None)
def roll_dice(play: Play[Any], table: Table, *, dice: str) -> None:
    asked = notation.parse(dice)
    throw = play.dice.total(asked.count, asked.sides)
    play.title = f"rolls {asked}"
    if asked.bonus:
        sign = "+" if asked.bonus > 0 else "−"
        play.say(f"{throw} {sign} {abs(asked.bonus)} = {throw + asked.bonus}")
    else:
        play.say(f"Total {throw}")


@move("talk", "Say", by=By.ANYONE, inputs=[Text("words", "Table talk", longest=1000)], sight=None)
def talk(play: Play[Any], table: Table, *, words: str) -> None:
    play.title = "says"
    play.say(f"“{words}”")


@move("decline", "Decline", on=Prompt, by=By.ANYONE)
def decline(play: Play[Any], prompt: Prompt) -> None:
    """The GM may drop any question; a player, one that was put to them as optional."""
    if not (play.player.is_gm or (prompt.optional and can_see(play.player, prompt.audience))):
        raise NotYours("Only the GM can drop that question.")
    play.title = "declines"
    play.say(prompt.question)
    play.close(prompt)


TABLE_MOVES = (roll_dice, talk, decline)
