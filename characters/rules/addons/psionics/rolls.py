"""Finding out who is psychic, and guessing a card."""

from characters.rules.addons.psionics.decks import PLAYING, ZENER, Deck
from sessions.engine.dice import Dice, Die
from sessions.engine.inputs import Flag, Number
from sessions.engine.rolls import FAILURE, SUCCESS, Outcome, Tone, Verdict, roll

RIGHT = Outcome("right", Tone.GOOD)
WRONG = Outcome("wrong", Tone.BAD)

# A face card is worse than any number.
_FACE = 11
_PRACTISED = Flag("practised", "Practised", hint="Draws two, and keeps the better.")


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


@roll(
    "zener-card", ZENER.guess, _PRACTISED, outcomes=[RIGHT, WRONG], prices={"damage": "Nosebleed"}
)
def zener_card(dice: Dice, *, guess: int, practised: bool) -> Verdict:
    """Guess the figure. A wrong guess deals the lines on the drawn card."""
    return _draw(dice, ZENER, guess, practised)


@roll(
    "playing-card",
    PLAYING.guess,
    _PRACTISED,
    outcomes=[RIGHT, WRONG],
    prices={"damage": "Nosebleed", "knocked_out": "Knocked out"},
)
def playing_card(dice: Dice, *, guess: int, practised: bool) -> Verdict:
    """Guess the suit. A wrong guess deals the drawn card's number, and a face card knocks out."""
    return _draw(dice, PLAYING, guess, practised)


def _draw(dice: Dice, deck: Deck, guess: int, practised: bool) -> Verdict:
    def cost(die: Die) -> int:
        assert die.card
        return 0 if die.card.sign == deck.signs[guess - 1] else deck.pips.get(die.card, _FACE)

    kept, *worse = sorted(dice.draw(2 if practised else 1, deck.cards), key=cost)
    dice.drop(worse)
    paid = cost(kept)
    facts = {"damage": 0 if paid == _FACE else paid, "knocked_out": paid == _FACE}
    return Verdict(WRONG if paid else RIGHT, kept.face, facts=facts)
