"""Spells that grow the more they are cast."""

from characters.rules.addons.spells import casting, learning, panels, spell
from characters.rules.chapters import Listing, read_rules
from characters.rules.events import Rested
from characters.rules.modules import AddOn

SPELLS = AddOn(
    id="spells",
    name="Spells",
    summary="Spells have no levels. Each grows as you cast it, and can be bent to new uses.",
    credit="“Spells That Level Up the More You Use Them”, by Claytonian",
    rules=read_rules(__name__),
    content={
        "spellbook": Listing(spell.SPELLS, note=lambda it: it.rolls_for, text=lambda it: it.in_full)
    },
    brewables=[learning.SPELL_LIST],
    keeps=[spell.Spell, casting.STUNNED],
    moves=[casting.cast, *learning.MOVES],
    options=[casting.FAILURES_COUNT],
    panels=[panels.spells],
    listeners={Rested: casting.on_rested},
    arms=panels.arms,
    manoeuvres=panels.manoeuvres,
    spends_hp=True,
)
