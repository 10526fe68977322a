"""X in N chances, told the same way wherever they come up."""

from dataclasses import dataclass

from characters.rules.scene import Play
from sessions.engine.rolls import Tone, chance


@dataclass(frozen=True)
class Chance:
    """Something that may happen, and the words for when it does and does not."""

    of: str
    then: str
    otherwise: str
    is_welcome: bool = False

    def befalls(self, play: Play, x: int, n: int) -> bool:
        verdict = chance(play.dice, x=x, n=n)
        words = self.then if verdict.succeeded else self.otherwise
        tone = Tone.GOOD if verdict.succeeded == self.is_welcome else Tone.BAD
        play.report(verdict, f"{verdict.throw} for {self.of} ({x} in {n}): {words}", tone)
        return verdict.succeeded
