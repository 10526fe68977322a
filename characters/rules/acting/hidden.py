"""Keeping a hidden foe's numbers out of what its effects show to the players."""

from characters.rules.acting.situations import Situation
from characters.rules.effects.fields import SLOT, Written
from characters.rules.effects.names import OF_THE_ROLL
from sessions.engine.audience import EVERYONE, GM_ONLY, Audience
from sessions.engine.formulas import formula

# What anyone at the table can tell of a hidden foe.
_PUBLIC = {*OF_THE_ROLL, "has", "count", "foe", "down", "in_fight", "round", "until_morning"}
_PUBLIC |= {"attacked", "melee", "ranged", "unarmed", "backstab", "wielded", "natural"}


def is_secret(situation: Situation, *formulas: Written) -> bool:
    """Return whether any of the formulas reads a number of a bearer who is hidden."""
    if not situation.sheet.character.is_hidden:
        return False
    names = (it.name for each in formulas if each != "" for it in formula(each).names)
    return any(name not in _PUBLIC and not name.startswith("target.") for name in names)


def audience_of(situation: Situation, *formulas: Written) -> Audience:
    return GM_ONLY if is_secret(situation, *formulas) else EVERYONE


def audience_of_text(situation: Situation, text: str) -> Audience:
    return audience_of(situation, *(slot[1] or slot[2] for slot in SLOT.finditer(text)))
