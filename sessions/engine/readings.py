"""A released migration imports `clues` from here, and released migrations are never edited."""

from sessions.engine.log.content import search_terms

clues = search_terms
