"""Finding out who is psychic."""

from sessions.engine.dice import Dice
from sessions.engine.inputs import Number
from sessions.engine.rolls import FAILURE, SUCCESS, Verdict, roll


@roll(
    "psychic",
    Number("intellect", "Intellect", least=0, most=100, initial=10),
    Number("awareness", "Awareness", least=0, most=100, initial=10),
    Number("charm", "Charm", least=0, most=100, initial=10),
)
def psychic(dice: Dice, *, intellect: int, awareness: int, charm: int) -> Verdict:
    """A d100 for each score of the mind. Any one at or under its score will do."""
    hits = sum(dice.hits(1, 100, at_most=score) for score in (intellect, awareness, charm))
    return Verdict(SUCCESS if hits else FAILURE, hits)
