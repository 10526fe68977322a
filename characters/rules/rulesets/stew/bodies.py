"""Passing bodies, which two of the techniques make: shadows, and fusions."""

from collections.abc import Iterable

from characters.rules.catalogue import give
from characters.rules.conditions import conditions_with
from characters.rules.rows import Ability, Place
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Row, Sheet

# The effects of the conditions that tie one body to another, by their `source`.
SHADOW, FUSED = "shadow", "fused"

_MAKE_BODIES = ("many-shadows", "fusion")


def tied_to(scene: Scene, sheet: Sheet, effect: str) -> list[Sheet]:
    """The shadows of a fighter, or the two who are fused in a fusion."""
    return [
        other
        for other in scene.party
        if any(tie.source == sheet.key for tie in conditions_with(other, effect))
    ]


def original(scene: Scene, sheet: Sheet) -> Sheet:
    """Whoever a shadow is a shadow of. Anyone else is their own original."""
    ties = conditions_with(sheet, SHADOW)
    return scene.sheets[ties[0].source if ties else sheet.key]


def is_fused(sheet: Sheet) -> bool:
    return bool(conditions_with(sheet, FUSED))


def passing_techniques(*sheets: Sheet) -> list[Ability]:
    """One of each that they know, but a passing body cannot make another."""
    known = (each for sheet in sheets for each in sheet.all(Ability))
    distinct = {each.slug or each.name: each for each in known}
    return [each for each in distinct.values() if each.slug not in _MAKE_BODIES]


def embody(play: Play, body: Character, rows: Iterable[Row]) -> Character:
    body = play.create(body, "")
    for row in rows:
        give(play, row, to=body.key, quietly=True)
    return body


def best_initiative(*sheets: Sheet) -> int | None:
    """None, if none of them is in the fight."""
    return max((place.initiative for sheet in sheets for place in sheet.all(Place)), default=None)
