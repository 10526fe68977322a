"""Tall tales: claim a past, and let the dice say whether it happened."""

from characters.rules.addons.tales import gift, moves, panels, tale
from characters.rules.catalogue import Brewable
from characters.rules.chapters import Listing, read_rules
from characters.rules.modules import AddOn

TALES = AddOn(
    id="tales",
    name="Tales",
    summary="In peril, claim a past that would save you. Two dice say whether it is true.",
    credit="“hazarding a tale”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    rolls=[tale.first_throw, tale.put_to_the_test],
    content={"tall-tales": Listing(tale.TALES, note=lambda row: f"Peril: {row.peril}")},
    brewables=[Brewable(tale.TALES, "Tales", "a tale", besides=[tale.PERIL])],
    keeps=[tale.Tale],
    moves=moves.MOVES,
    options=[moves.MOST_PENDING, moves.NEEDS_NOD],
    panels=[panels.tales],
    overviews=[panels.pending_tales],
    gift=gift.TaleGift(),
)
