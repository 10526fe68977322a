"""A witching and its price."""

from sessions.engine.dice import Dice
from sessions.engine.inputs import Number
from sessions.engine.rolls import Outcome, Tone, Verdict, roll

FULL = Outcome("full", Tone.GOOD)
PARTIAL = Outcome("partial", Tone.OPEN)
NOTHING = Outcome("nothing", Tone.BAD)


@roll(
    "witchcraft",
    Number("dice", "Dice", least=1, most=3, initial=2, hint="One each for will, words and ways."),
    outcomes=[FULL, PARTIAL, NOTHING],
    prices={"price": "Nerve or damage", "twisted": "Twisted", "triple": "Triple"},
    of_the_dice=["price", "twisted", "triple"],
)
def witching(source: Dice, *, dice: int) -> Verdict:
    """The highest die decides. Each 1 has a price, doubles twist, and triples let a demon in."""
    faces = source.pool(dice, 6)
    highest = max(faces)
    facts = {
        "price": faces.count(1) * dice,
        "twisted": len(set(faces)) < dice,
        "triple": highest if faces.count(highest) == 3 else None,
    }
    return Verdict({6: FULL, 5: PARTIAL, 4: PARTIAL}.get(highest, NOTHING), highest, facts=facts)
