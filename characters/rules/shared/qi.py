"""The roll of qi dice, which fighters, guns and some orbs use."""

from sessions.engine.dice import Dice
from sessions.engine.inputs import Number
from sessions.engine.rolls import Outcome, Tone, Verdict, roll

STEADY = Outcome("steady", Tone.PLAIN)
DRAINED = Outcome("drained", Tone.PLAIN)


@roll(
    "qi",
    Number("dice", "Qi dice", least=1, most=12, initial=2),
    outcomes=[STEADY, DRAINED],
    prices={"rerolls": "Dice drained"},
)
def qi(source: Dice, *, dice: int) -> Verdict:
    """Roll and add up the dice. Each 6 counts as 5 and is rolled again."""
    faces, rerolls = source.exploding(dice, 6)
    total = faces - rerolls
    return Verdict(DRAINED if rerolls else STEADY, total, facts={"sum": total, "rerolls": rerolls})
