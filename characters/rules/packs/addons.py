"""Compiling a pack that is not a whole game into an add-on."""

from collections.abc import Sequence
from typing import Any

from msgspec import convert, to_builtins

from characters.rules.catalogue import Addition, Brewable
from characters.rules.modules import AddOn
from characters.rules.packs.schema import Pack
from characters.rules.rows import BREWED
from sessions.engine.entries import digest
from sessions.engine.rolls import Origin


def addon_of(pack: Pack, lists: Sequence[Brewable[Any]]) -> AddOn:
    """Return the pack as an add-on to a game that has these lists."""
    additions = []
    for each in lists:
        blank, known_by = each.catalogue.blank, each.catalogue.known_by
        for written in pack.lists.get(each.key, ()):
            own = {"origin": Origin.PACK, "pack": pack.module_id}
            if hasattr(blank, known_by):
                own[known_by] = BREWED + digest([pack.id, each.key, written["name"]])[:16]
            row = convert(to_builtins(blank) | written | own, type(blank))
            additions.append(Addition(each.catalogue.id, row))
    return AddOn(
        id=pack.module_id,
        name=pack.name,
        summary=pack.summary,
        credit=pack.credit,
        rules=(),
        additions=additions,
    )
