"""X in N chances, told the same way wherever they come up."""

from dataclasses import dataclass

from characters.rules.scene import Play
from sessions.engine.rolls import chance


@dataclass(frozen=True)
class Chance:
    """Something that may happen, and the words for when it does and does not."""

    of: str
    then: str
    otherwise: str
    is_welcome: bool = False

    def happens(self, play: Play, x: int, n: int) -> bool:
        verdict = chance(play.dice, x=x, n=n)
        words = self.then if verdict.succeeded else self.otherwise
        text = f"{verdict.throw} for {self.of} ({x} in {n}): {words}"
        stake = self.of[0].upper() + self.of[1:]
        play.report(verdict, text, stake=stake, unwelcome=not self.is_welcome)
        return verdict.succeeded
