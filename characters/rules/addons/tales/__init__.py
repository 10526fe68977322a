"""Tall tales: claim a past, and let the dice say whether it happened."""

from characters.rules.addons.tales import gift, moves, panels
from characters.rules.modules import AddOn

TALES = AddOn(
    id="tales",
    name="Tales",
    summary="In peril, claim a past that would save you. Two dice say whether it is true.",
    credit="“hazarding a tale”, iolbs.blogspot.com",
    moves=moves.MOVES,
    options=[moves.MOST_PENDING, moves.NEEDS_NOD],
    panels=[panels.tales],
    overviews=[panels.pending_tales],
    gift=gift.TaleGift(),
)
