"""Finding the rules' own words in a text, and the rule that explains one."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from threading import Lock
from typing import NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

from cachetools import cached

from characters.rules.chapters import Rule, Use
from characters.rules.modules import Module
from characters.rules.packs.schema import PREFIX
from characters.rules.registry import ADDONS
from characters.rules.rows import Condition
from characters.rules.rulebook import Rulebook
from gmtools.rules.registry import CHAPTERS
from sessions.engine.panels import Card
from sessions.engine.text import same_name

_MOST_OF_PACKS = 1_000  # Each term slows the search of every text, so any more go unmarked.
_QUOTATION = re.compile("“[^“”]*”")
# What follows a term that starts a name, as in "Will Scarlet".
_SURNAME = re.compile(" [A-Z][a-z]")


# Which words are terms: a ruleset's id, with the terms of a campaign's packs if it has any.
Glossary: TypeAlias = str | tuple[str, frozenset[str]]


class Explanation(NamedTuple):
    chapter: Module
    rule: Rule
    listed: Card | None = None  # The row in the rule's list, if the term is the name of one.
    is_off: bool = False  # Whether the chapter is an add-on that the campaign does not use.


# Its keys are weak, so that it keeps no rulebook's packs in memory.
@cached(WeakKeyDictionary(), key=lambda rules: rules, lock=Lock())
def glossary_for(rules: Rulebook) -> Glossary:
    packs = (each for each in rules.modules if each.id.startswith(PREFIX))
    terms = frozenset(islice((term for each in packs for term in _terms_of(each)), _MOST_OF_PACKS))
    return (rules.ruleset.id, terms) if terms else rules.ruleset.id


def split(text: str, glossary: Glossary, names: Collection[str] = ()) -> Iterator[tuple[str, bool]]:
    """Yield the pieces of a text, and whether each is a term in the glossary.

    Only a term's first use counts. Nothing in a quotation or in one of `names` does.
    """
    pattern = _pattern(glossary)
    searched = _QUOTATION.sub(lambda quotation: "_" * len(quotation[0]), text)
    for name in sorted((each for each in names if each in text), key=len, reverse=True):
        if pattern.search(name):
            searched = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "_" * len(name), searched)
    seen, done = set(), 0
    for match in pattern.finditer(searched):
        term, (start, end) = match[0], match.span()
        starts_a_name = term.istitle() and _SURNAME.match(text, end)
        if not starts_a_name and term.casefold() not in seen:
            seen.add(term.casefold())
            yield text[done:start], False
            yield term, True
            done = end
    yield text[done:], False


def is_term(word: str, glossary: Glossary) -> bool:
    return bool(_pattern(glossary).fullmatch(word))


@lru_cache(maxsize=256)
def _pattern(glossary: Glossary) -> re.Pattern[str]:
    """Match any term but another game's. One with a capital, such as "Will", must have it."""
    ruleset, of_packs = (glossary, frozenset[str]()) if isinstance(glossary, str) else glossary
    chapters = [each for each in CHAPTERS if each.use is not Use.RULESET or each.id == ruleset]
    terms = {term for chapter in chapters for term in _terms_of(chapter)} | of_packs
    spellings = terms | {term[0].upper() + term[1:] for term in terms}
    longest_first = map(re.escape, sorted(spellings, key=len, reverse=True))
    return re.compile(rf"(?<!\w)(?:{'|'.join(longest_first)})(?!\w)")


def _terms_of(chapter: Module) -> Iterator[str]:
    """Yield the terms that a chapter declares, and the names of the conditions that it lists."""
    for rule, _, listing in chapter.sections:
        yield from rule.terms
        rows = listing.catalogue.rows if listing else ()
        yield from (row.name for row in rows if isinstance(row, Condition))


def explain(term: str, rules: Rulebook) -> Explanation | None:
    """Return what explains a term, or the name of a rule or row. The rules in play come first."""
    if found := _find(term, [rules.ruleset, *rules.addons, rules.basics, *rules.always_on]):
        return found
    # A pack that is off is left out, since the GM may be keeping it for later.
    found = _find(term, (addon for addon in ADDONS.values() if not rules.has(addon.id)))
    return found._replace(is_off=True) if found else None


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
