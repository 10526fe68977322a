"""The Zener and playing-card decks, and the roll of guessing a card from each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sessions.engine.dice import Dice, Die, PlayingCard
from sessions.engine.inputs import Choice, Flag, Option
from sessions.engine.rolls import Outcome, Tone, Verdict, roll

_FIGURES = ("circle", "cross", "waves", "square", "star")
_SUITS = ("clubs", "diamonds", "hearts", "spades")
_RANKS = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")

RIGHT = Outcome("right", Tone.GOOD)
WRONG = Outcome("wrong", Tone.BAD)
_FACE = 11  # The cost of a face card, which is worse than any number.
_PRACTISED = Flag("practised", "Practised", hint="Draws two, and keeps the better.")


@dataclass(frozen=True)
class Deck:
    """A deck to guess from. A guess names one of its `signs`: a figure or a suit."""

    id: str
    signs: Sequence[str]
    cards: Sequence[PlayingCard]
    pips: Mapping[PlayingCard, int]  # The number on each card. Face cards have none.

    @property
    def guess(self) -> Choice:
        """Return the input for a guess, whose value is the sign's position, counted from 1."""
        options = [Option(str(n), sign.title()) for n, sign in enumerate(self.signs, start=1)]
        return Choice("guess", "Guess", options=options, initial=1, spread=True)


def _zener() -> Deck:
    lines = {PlayingCard(figure, figure): n for n, figure in enumerate(_FIGURES, start=1)}
    return Deck("zener", _FIGURES, [card for card in lines for _ in range(5)], lines)


def _playing() -> Deck:
    places = {
        PlayingCard(f"{rank} of {suit}", suit, rank if rank.isdigit() else rank[0].upper()): place
        for suit in _SUITS
        for place, rank in enumerate(_RANKS, start=1)
    }
    return Deck("playing", _SUITS, list(places), {card: n for card, n in places.items() if n <= 10})


ZENER, PLAYING = _zener(), _playing()
DECKS = {deck.id: deck for deck in (ZENER, PLAYING)}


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
