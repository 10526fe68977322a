"""The dismemberment table."""

from sessions.engine.dice import Dice
from sessions.engine.inputs import Choice, Number, Option
from sessions.engine.rolls import Outcome, Tone, Verdict, roll

DEATH = Outcome("death", Tone.BAD)
MAIMED = Outcome("maimed", Tone.BAD)
DEFEATED = Outcome("defeated", Tone.BAD)
SUPINE = Outcome("supine", Tone.OPEN)
FINE = Outcome("fine", Tone.GOOD)

# For every check to which the post gives no DC of its own.
USUAL_DC = 12

DIE = Choice("die", "Die", options=[Option("20", "d20"), Option("30", "d30")], initial=20)


@roll(
    "dismemberment",
    Number("damage", "Damage", least=0, most=999, initial=3),
    DIE,
    outcomes=[DEATH, MAIMED, DEFEATED, SUPINE, FINE],
)
def dismember(dice: Dice, *, damage: int, die: int) -> Verdict:
    """A natural 1 kills, and a natural 20 or more spares. Anything else loses the damage."""
    natural = dice.die(die)
    if natural == 1:
        return Verdict(DEATH, natural)
    if natural >= 20:
        return Verdict(FINE, natural)
    total = natural - damage
    return Verdict(MAIMED if total <= 5 else DEFEATED if total <= 15 else SUPINE, total)
