"""Finding the rules' own words in a text, and the rule that explains one."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from characters.rules.chapters import Rule
from characters.rules.modules import Module
from characters.rules.rulebook import Rulebook
from gmtools.rules.registry import CHAPTERS
from sessions.engine.panels import Card
from sessions.engine.text import same_name


class Explanation(NamedTuple):
    chapter: Module
    rule: Rule
    listed: Card | None = None  # The row in the rule's list, if the term is the name of one.


def split(text: str) -> Iterator[tuple[str, bool]]:
    """Yield the pieces of a text, and whether each is a term. Only a term's first use counts."""
    seen = set()
    for place, piece in enumerate(_pattern().split(text)):
        yield piece, bool(place % 2) and piece.casefold() not in seen
        seen.add(piece.casefold())


@cache
def _pattern() -> re.Pattern[str]:
    """Match any term. One that is written with a capital, such as "Will", must have it."""
    terms = {term for chapter in CHAPTERS for rule in chapter.rules for term in rule.terms}
    spellings = terms | {term[0].upper() + term[1:] for term in terms}
    longest_first = map(re.escape, sorted(spellings, key=len, reverse=True))
    return re.compile(rf"(?<!\w)({'|'.join(longest_first)})(?!\w)")


def explain(term: str, rules: Rulebook) -> Explanation | None:
    """Return what explains a term, or the name of a rule or row. The rules in play come first."""
    in_play = [rules.ruleset, *rules.addons, rules.basics, *rules.always_on]
    addons_that_are_off = (addon for addon in rules.all_addons if addon not in rules.addons)
    return _find(term, in_play) or _find(term, addons_that_are_off)


def _find(term: str, chapters: Iterable[Module]) -> Explanation | None:
    sections = [(chapter, *section) for chapter in chapters for section in chapter.sections]
    for chapter, rule, _, _ in sections:
        if any(same_name(term, each) for each in (*rule.terms, rule.name)):
            return Explanation(chapter, rule)
    for chapter, rule, _, listing in sections:
        for card in listing.cards if listing else ():
            if same_name(term, card.title):
                return Explanation(chapter, rule, card)
    return None
