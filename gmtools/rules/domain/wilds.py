"""Growing a map from a seed, so that a few dice decide all of it."""

from random import Random
from typing import Any

from msgspec.structs import replace

from gmtools.rules.domain.grid import farthest, name_of, neighbours, place_of, ways_from
from gmtools.rules.domain.records import Hex, Terrain

Land = dict[str, Hex]

_HEXES_A_PATCH = 9
_HEXES_A_CASTLE = 12
_HEXES_A_BAND = 6
_PATCHES = (Terrain.FOREST, Terrain.MOUNTAIN, Terrain.SWAMP, Terrain.FOREST, Terrain.MOUNTAIN)
_BANDS = ("knights", "bandits", "wizards", "knights", "bandits", "knights")
_UNDER_A_ROAD = {Terrain.RIVER: Terrain.FORD, Terrain.MOUNTAIN: Terrain.PASS}


def blank(columns: int, rows: int) -> Land:
    names = (name_of(column, row) for column in range(columns) for row in range(rows))
    return {name: Hex(key=name) for name in names}


def grown(columns: int, rows: int, seed: int) -> Land:
    land, luck = blank(columns, rows), Random(seed)
    _scatter_terrain(land, luck)
    _run_a_river(land, luck, name_of(0, rows // 2))
    _build(land, luck)
    _settle(land, luck)
    return land


def _paint(land: Land, name: str, **fields: Any) -> None:
    land[name] = replace(land[name], **fields)


def _scatter_terrain(land: Land, luck: Random) -> None:
    for number, middle in enumerate(luck.sample(list(land), len(land) // _HEXES_A_PATCH + 1)):
        around = neighbours(middle, land)
        for name in [middle, *luck.sample(around, min(3, len(around)))]:
            _paint(land, name, terrain=_PATCHES[number % len(_PATCHES)])


def _run_a_river(land: Land, luck: Random, source: str) -> None:
    river = [source]
    while east := [each for each in neighbours(river[-1], land) if place_of(each)[0] == len(river)]:
        river.append(luck.choice(east))
    ford = luck.choice(river)
    for name in river:
        _paint(land, name, terrain=Terrain.FORD if name == ford else Terrain.RIVER)


def _build(land: Land, luck: Random) -> None:
    """Castles far apart, each with a road to the nearest that was there before it."""
    sites = [name for name, each in land.items() if each.terrain is Terrain.PLAIN]
    luck.shuffle(sites)
    castles = sites[:1]
    for _ in range(len(land) // _HEXES_A_CASTLE):
        site = farthest(sites, castles, land)
        ways = ways_from(site, land)
        for name in [site, *min((ways[each] for each in castles), key=len)]:
            terrain = land[name].terrain
            _paint(land, name, road=True, terrain=_UNDER_A_ROAD.get(terrain, terrain))
        castles.append(site)
    for name in castles:
        _paint(land, name, castle=True)


def _settle(land: Land, luck: Random) -> None:
    wet = (Terrain.RIVER, Terrain.FORD)
    free = [name for name, each in land.items() if not each.castle and each.terrain not in wet]
    for number, name in enumerate(luck.sample(free, len(land) // _HEXES_A_BAND)):
        kind = _BANDS[number % len(_BANDS)]
        _paint(land, name, **{kind: 1 if kind == "wizards" else luck.randint(1, 2)})
