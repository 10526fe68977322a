"""The filters that decide where the parts of a card go, on a page and on paper."""

from collections.abc import Sequence
from dataclasses import dataclass

from django import template

from sessions.engine.panels import Card, Offer

register = template.Library()

_LONGEST_BESIDE_A_BUTTON = 50  # In characters, which is about three lines on a phone.


@dataclass(slots=True)
class RowLayout:
    main_offers: Sequence[Offer]  # The buttons beside the title.
    other_offers: Sequence[Offer]
    has_one_button: bool
    has_text_below: bool  # Whether the text takes the whole width, under the title's line.


@register.filter
def has_one_button(card: Card) -> bool:
    """Return whether it has one button, and nothing else that needs the card's whole width."""
    return len(card.offers) == 1 and not (card.faces or card.progress or card.links)


@register.filter
def as_row(card: Card) -> RowLayout:
    """Lay a card out. A lone button goes beside the title if it would squeeze a long text."""
    is_lone = has_one_button(card)
    is_squeezing = is_lone and len(card.text) > _LONGEST_BESIDE_A_BUTTON
    main = [each for each in card.offers if each.is_main or is_squeezing]
    others = [each for each in card.offers if not (each.is_main or is_squeezing)]
    return RowLayout(main, others, is_lone, bool(main or (card.token and card.facts)))


@register.filter
def unsaid_progress(card: Card) -> str:
    """Return its `progress` in words, unless its other words give that already."""
    words = "{} of {}".format(*card.progress) if card.progress else ""
    return (
        ""
        if any(words in each for each in (card.tag, card.note, *card.facts, *card.facts.values()))
        else words
    )
