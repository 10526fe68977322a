"""The six roles, through which an add-on tests a character of any ruleset."""

from enum import StrEnum

from characters.rules.scene import Play
from characters.rules.sheet import Sheet
from sessions.engine.dice import Dice
from sessions.engine.inputs import Number
from sessions.engine.rolls import FAILURE, SUCCESS, Verdict, roll

FOE_SCORE = 10


class Role(StrEnum):
    STRENGTH = "strength"
    AGILITY = "agility"
    TOUGHNESS = "toughness"
    AWARENESS = "awareness"
    INTELLECT = "intellect"
    CHARM = "charm"


@roll("role-test", Number("score", "Score", least=3, most=18, initial=FOE_SCORE))
def role_test(dice: Dice, *, score: int) -> Verdict:
    """A d20 at or under the score."""
    throw = dice.die(20)
    return Verdict(SUCCESS if throw <= score else FAILURE, throw, score)


def attack_with(play: Play, sheet: Sheet, role: Role, target: str) -> bool:
    """An add-on's attack of mind or will is a test of the attacker's role."""
    score = max(3, min(18, play.scene.rules.ruleset.score(sheet, role)))
    verdict = role_test(play.dice, score=score)
    word = "hit" if verdict.succeeded else "miss"
    play.report(verdict, f"{target}: {verdict.against(f'{role} {score}')}: {word}", stake="Hit")
    return verdict.succeeded


def foe_saves(play: Play, foe: str, *, otherwise: str) -> bool:
    verdict = role_test(play.dice, score=FOE_SCORE)
    text = (
        f"{foe}: {verdict.against(str(FOE_SCORE))}: {'saves' if verdict.succeeded else otherwise}"
    )
    play.report(verdict, text, stake="A foe saves", unwelcome=True)
    return verdict.succeeded
