"""Negotiating, and the second try that the charming get."""

from characters.rules.attacks import MODIFIER
from characters.rules.combat.aiming import can_act
from characters.rules.conditions import conditions_with, end_effect
from characters.rules.modifiers import Derived, Modifier
from characters.rules.rulesets.one_roll import traits
from characters.rules.rulesets.one_roll.fate import BAD_IMPRESSION
from characters.rules.scene import Play
from characters.rules.sheet import Character
from sessions.engine.dice import Dice
from sessions.engine.moves import By, move
from sessions.engine.rolls import Outcome, Tone, Verdict, any_number, roll

AGREEMENT = 8
AFFIRMATIVE = Outcome("affirmative", Tone.GOOD)
NEGATIVE = Outcome("negative", Tone.BAD)


@roll("negotiation", any_number("modifier", "Modifier", 0), outcomes=(AFFIRMATIVE, NEGATIVE))
def negotiation(dice: Dice, *, modifier: int) -> Verdict:
    """2d6 and the modifier, 8 or more."""
    total = dice.total(2, 6) + modifier
    return Verdict(AFFIRMATIVE if total >= AGREEMENT else NEGATIVE, total, AGREEMENT)


@move(
    "one-roll.negotiate", "Negotiate", on=Character, inputs=[MODIFIER], guards=[can_act], sight=None
)
def negotiate(play: Play, character: Character, *, modifier: int) -> None:
    sheet = play.scene.sheet_of(character)
    play.title = "negotiates"
    play.withdraw_prompts(character, reroll)
    slights = [
        Modifier(it.name, -it.amount) for it in conditions_with(sheet, BAD_IMPRESSION.effect)
    ]
    bonus = Derived().plus([Modifier("modifier", modifier), *slights])
    if not _is_agreed(play, bonus) and traits.has(sheet, traits.CHARMING):
        question = f"They say no. Does {character.name} turn on the charm?"
        seats, carried = play.scene.seats_of(character), {"modifier": bonus.total}
        play.ask(question, reroll, character, seats=seats, optional=True, carrying=carried)
    end_effect(play, character.key, BAD_IMPRESSION.effect)


@move(
    "one-roll.charm", "Roll again", on=Character, by=By.ANSWER, sight=None, search_label="Negotiate"
)
def reroll(play: Play, character: Character, *, modifier: int) -> None:
    play.title = "turns on the charm"
    if _is_agreed(play, Derived().plus([Modifier("modifier", modifier)])):
        play.say("They want something more in return, which the GM names", Tone.OPEN)


def _is_agreed(play: Play, bonus: Derived) -> bool:
    verdict = negotiation(play.dice, modifier=bonus.total)
    working = verdict.against(str(AGREEMENT)) + (f" ({bonus})" if bonus.parts else "")
    play.report(verdict, f"{working}: {verdict.outcome.id}")
    return verdict.outcome == AFFIRMATIVE


MOVES = (negotiate, reroll)
