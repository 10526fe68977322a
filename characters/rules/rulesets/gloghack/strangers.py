"""How strangers take to the party, and whether they agree to what it proposes."""

from characters.rules.attacks import MODIFIER
from characters.rules.rulesets.gloghack import rolls
from characters.rules.scene import Play
from characters.rules.shared.chances import Chance
from sessions.engine.inputs import Flag
from sessions.engine.moves import By, move
from sessions.engine.records import Table

_AGREEMENT = Chance("agreement", "they agree", "they refuse", is_welcome=True)
# In 6, by how many of desire and fear the proposal plays to.
_CHANCES = (1, 3, 5)


@move("gloghack.reaction", "Roll a reaction", by=By.GM, inputs=[MODIFIER], sight=None)
def react(play: Play, table: Table, *, modifier: int) -> None:
    play.title = "rolls a reaction"
    verdict = rolls.reaction(play.dice, modifier=modifier)
    play.report(verdict, f"{verdict.throw}: they are {verdict.outcome.id}")


@move(
    "gloghack.proposal",
    "Weigh a proposal",
    by=By.GM,
    inputs=[Flag("desire", "It plays to their desire"), Flag("fear", "It plays to their fear")],
    sight=None,
)
def propose(play: Play, table: Table, *, desire: bool, fear: bool) -> None:
    play.title = "weighs a proposal"
    _AGREEMENT.happens(play, _CHANCES[desire + fear], 6)


MOVES = (react, propose)
