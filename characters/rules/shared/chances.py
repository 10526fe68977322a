"""An X in N chance, with the words that log its result."""

from dataclasses import dataclass

from characters.rules.scene import Play
from sessions.engine.rolls import chance


@dataclass(frozen=True)
class Chance:
    """Something that may happen."""

    of: str  # What is rolled for, as in "a misfire".
    then: str  # The words for when it happens.
    otherwise: str
    is_welcome: bool = False  # Whether its happening is good news.

    def happens(self, play: Play, x: int, n: int) -> bool:
        verdict = chance(play.dice, x=x, n=n)
        words = self.then if verdict.succeeded else self.otherwise
        text = f"{verdict.throw} for {self.of} ({x} in {n}): {words}"
        stake = self.of[0].upper() + self.of[1:]
        play.report(verdict, text, stake=stake, unwelcome=not self.is_welcome)
        return verdict.succeeded
