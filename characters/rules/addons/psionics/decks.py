"""The two decks, and what each card costs whoever guessed wrong."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sessions.engine.dice import PlayingCard
from sessions.engine.inputs import Choice, Option

_FIGURES = ("circle", "cross", "waves", "square", "star")
_SUITS = ("clubs", "diamonds", "hearts", "spades")
_RANKS = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")


@dataclass(frozen=True)
class Deck:
    """`pips` gives the number on each card, but for the face cards, which have none."""

    id: str
    signs: Sequence[str]
    cards: Sequence[PlayingCard]
    pips: Mapping[PlayingCard, int]

    @property
    def guess(self) -> Choice:
        """A guess is a sign's place, from 1."""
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
