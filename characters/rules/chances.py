"""X in N chances, told the same way wherever they come up."""

from characters.rules.scene import Play
from sessions.engine.rolls import Tone, chance


def befalls(play: Play, what: str, x: int, n: int, *, is_welcome: bool = False) -> bool:
    """Roll for it, and report: "Dormancy (1 in 6): rolled 2, so no"."""
    verdict = chance(play.dice, x=x, n=n)
    word = "yes" if verdict.succeeded else "no"
    tone = Tone.GOOD if verdict.succeeded == is_welcome else Tone.BAD
    play.report(verdict, f"{what} ({x} in {n}): rolled {verdict.throw}, so {word}", tone)
    return verdict.succeeded
