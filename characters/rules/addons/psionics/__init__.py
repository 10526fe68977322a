"""Psionics: powers of the mind, for the few who have them."""

from characters.rules.addons.psionics import minds, panels, rolls, using
from characters.rules.catalogue import Brewable
from characters.rules.chapters import Listing, read_rules
from characters.rules.modules import AddOn

PSIONICS = AddOn(
    id="psionics",
    name="Psionics",
    summary="A few are born psychic. Guess the next card, or pay with a nosebleed.",
    credit="“A Psionics Sytem Using Playing Cards for Old School D&Ds and BRPs”, by Claytonian",
    rules=read_rules(__name__),
    rolls=[rolls.psychic, rolls.zener_card, rolls.playing_card],
    content={"powers": Listing(minds.POWERS)},
    brewables=[Brewable(minds.POWERS, "Psionic powers", "a power")],
    keeps=[minds.TESTED.slug, minds.GIFTED.slug, minds.POWER, using.PASSED_OUT.effect, using.SCAR],
    moves=[*minds.MOVES, *using.MOVES],
    options=[using.PLAYING_CARDS, using.WRONG_FAILS],
    panels=[panels.psionics],
    manoeuvres=panels.manoeuvres,
    spends_hp=True,
)
