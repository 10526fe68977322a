"""The map as one seat may see it, laid out for SVG."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from characters.rules.scene import Scene
from gmtools.rules.domain.grid import neighbours, position_of
from gmtools.rules.domain.records import Hex, Side, Terrain
from sessions.engine.audience import Player
from sessions.engine.panels import Panel
from sessions.engine.text import counted

# The template's hex is 60 wide and 52 tall, and columns overlap by a quarter.
_ACROSS, _DOWN, _MARGIN = 45, 52, 31
_LOWEST_CHIP, _CHIP = 15, 16


class Chip(NamedTuple):
    """A label on a hex, for an army or for tokens that are in no army."""

    text: str
    y: int
    side: Side | None


class Tile(NamedTuple):
    ground: Hex
    x: int
    y: int
    holder: Side | None
    chips: Sequence[Chip]
    description: str


@dataclass(frozen=True, kw_only=True)
class MapPicture:
    """What the screen's template draws. Its rivers, roads and routes are SVG paths."""

    now: Panel | None = None  # The panel above the map.
    width: int = 0
    height: int = 0
    tiles: Sequence[Tile] = ()
    rivers: str = ""
    roads: str = ""
    routes: Sequence[tuple[Side, str]] = ()
    terrains: Sequence[Terrain] = tuple(Terrain)


def lay_out_map(scene: Scene, player: Player, now: Panel) -> MapPicture:
    land, sides = Hex.by_name(scene), Side.all(scene)
    tiles = [_tile(each, sides) for each in land.values()]
    wet = [name for name, each in land.items() if each.terrain in (Terrain.RIVER, Terrain.FORD)]
    orders = [(side, side.order_seen_by(scene, player)) for side in sides]
    return MapPicture(
        now=now,
        width=max(tile.x for tile in tiles) + _MARGIN,
        height=max(tile.y for tile in tiles) + _MARGIN,
        tiles=tiles,
        rivers="".join(_join_neighbours(wet)),
        roads="".join(_join_neighbours([name for name, each in land.items() if each.road])),
        routes=[(side, _svg_path(side.camp, *it.route)) for side, it in orders if it and it.route],
    )


def _centre(name: str) -> tuple[int, int]:
    column, row = position_of(name)
    return _MARGIN + column * _ACROSS, _MARGIN + row * _DOWN + column % 2 * _DOWN // 2


def _svg_path(*names: str) -> str:
    return "M" + "L".join(f"{x} {y}" for x, y in map(_centre, names))


def _join_neighbours(names: Collection[str]) -> Iterator[str]:
    """Yield a line between each pair of neighbours, and a dot for a lone hex.

    The upright side of a triangle is left out.
    """
    for name in names:
        around = neighbours(name, names)
        if not around:
            yield _svg_path(name, name)
        for other in around:
            is_upright = position_of(name)[0] == position_of(other)[0]
            if name < other and not (is_upright and neighbours(other, around)):
                yield _svg_path(name, other)


def _tile(ground: Hex, sides: Sequence[Side]) -> Tile:
    holder = next((side for side in sides if side.key == ground.holder), None)
    armies = [side for side in sides if side.camp == ground.key]
    labels: list[tuple[str, Side | None]] = [
        (f"{side.mark}{side.tokens}{'*' if side.wizards else ''}", side) for side in armies
    ]
    labels += [(f"{count}{kind[0]}", None) for kind, count in ground.tokens.items()]
    rise = min(_CHIP, 2 * _CHIP // max(1, len(labels) - 1))
    chips = [Chip(text, _LOWEST_CHIP - at * rise, side) for at, (text, side) in enumerate(labels)]
    facts = [
        ground.terrain.value,
        "road" if ground.road else "",
        "castle" if ground.castle else "",
        *(counted(count, kind) for kind, count in ground.tokens.items()),
        f"held by {holder.name}" if holder else "",
        *(f"the army of {side.name} with {counted(side.tokens, 'token')}" for side in armies),
    ]
    description = f"{ground.name}: {', '.join(filter(None, facts))}"
    return Tile(ground, *_centre(ground.key), holder, chips, description)
