"""Generating a map, and the GM's moves that draw it, paint it and put it away."""

from random import Random
from typing import Any

from msgspec.structs import replace

from characters.rules.scene import Play, Scene
from gmtools.rules.domain import grid
from gmtools.rules.domain.records import KINDS, MOST_IN_A_HEX, Hex, Realm, Side, Terrain
from sessions.engine.inputs import Choice, Choices, Input, Option, Text
from sessions.engine.moves import By, move
from sessions.engine.records import Table
from sessions.engine.refusals import Refusal

Land = dict[str, Hex]

_HEXES_PER_PATCH = 9
_HEXES_PER_CASTLE = 12
_HEXES_PER_BAND = 6
_PATCHES = (Terrain.FOREST, Terrain.MOUNTAIN, Terrain.SWAMP, Terrain.FOREST, Terrain.MOUNTAIN)
_BANDS = ("knights", "bandits", "wizards", "knights", "bandits", "knights")
_UNDER_A_ROAD = {Terrain.RIVER: Terrain.FORD, Terrain.MOUNTAIN: Terrain.PASS}
# Nine columns is as many as a thumb can tap on a phone.
SIZES = {"small": (7, 6), "medium": (9, 8), "large": (9, 12)}
_SEED_DICE = 4
_NOBODY = "nobody"
_TOKENS = ("bandits", "knights", "wizards")
_BRUSHES = {
    **{terrain.value: terrain.capitalize() for terrain in Terrain},
    "road": "Road",
    "castle": "Castle",
    "bandits": "+ Bandit",
    "knights": "+ Knight",
    "wizards": "+ Wizard",
    "clear": "No tokens",
}
_SIZE_OPTIONS = [Option(size, f"{wide} × {tall}") for size, (wide, tall) in SIZES.items()]
_LAND_OPTIONS = [Option("rolled", "Generated"), Option("blank", "Blank, to paint")]


def blank_map(columns: int, rows: int) -> Land:
    names = (grid.name_of(column, row) for column in range(columns) for row in range(rows))
    return {name: Hex(key=name) for name in names}


def generate_map(columns: int, rows: int, seed: int) -> Land:
    """Generate a map from a seed, so that a few dice decide all of it."""
    land, rng = blank_map(columns, rows), Random(seed)
    _add_terrain(land, rng)
    _add_river(land, rng, grid.name_of(0, rows // 2))
    _add_castles(land, rng)
    _add_tokens(land, rng)
    return land


def _update(land: Land, name: str, **fields: Any) -> None:
    land[name] = replace(land[name], **fields)


def _add_terrain(land: Land, rng: Random) -> None:
    for number, middle in enumerate(rng.sample(list(land), len(land) // _HEXES_PER_PATCH + 1)):
        around = grid.neighbours(middle, land)
        for name in [middle, *rng.sample(around, min(3, len(around)))]:
            _update(land, name, terrain=_PATCHES[number % len(_PATCHES)])


def _add_river(land: Land, rng: Random, source: str) -> None:
    """Run a river from the source to the far side of the map, with one ford."""
    river = [source]
    for column in range(1, max(grid.position_of(name)[0] for name in land) + 1):
        around = grid.neighbours(river[-1], land)
        river.append(rng.choice([each for each in around if grid.position_of(each)[0] == column]))
    ford = rng.choice(river)
    for name in river:
        _update(land, name, terrain=Terrain.FORD if name == ford else Terrain.RIVER)


def _add_castles(land: Land, rng: Random) -> None:
    """Place castles far apart, each with a road to the nearest earlier one."""
    sites = [name for name, each in land.items() if each.terrain is Terrain.PLAIN]
    rng.shuffle(sites)
    castles = sites[:1]
    for _ in range(len(land) // _HEXES_PER_CASTLE):
        site = grid.farthest(sites, castles, land)
        paths = grid.paths_from(site, land)
        for name in [site, *min((paths[each] for each in castles), key=len)]:
            terrain = land[name].terrain
            _update(land, name, road=True, terrain=_UNDER_A_ROAD.get(terrain, terrain))
        castles.append(site)
    for name in castles:
        _update(land, name, castle=True)


def _add_tokens(land: Land, rng: Random) -> None:
    wet = (Terrain.RIVER, Terrain.FORD)
    free = [name for name, each in land.items() if not each.castle and each.terrain not in wet]
    for number, name in enumerate(rng.sample(free, len(land) // _HEXES_PER_BAND)):
        kind = _BANDS[number % len(_BANDS)]
        _update(land, name, **{kind: 1 if kind == "wizards" else rng.randint(1, 2)})


def _warn_of_replacing(scene: Scene, table: Table, choices: Choices) -> str:
    return "This replaces the map that you have, and its sides." if Realm.current(scene) else ""


@move(
    "domain.draw",
    "New map",
    by=By.GM,
    inputs=[
        Choice("size", "Size", options=_SIZE_OPTIONS, initial="small", spread=True),
        Choice("land", "Land", options=_LAND_OPTIONS, initial="rolled", spread=True),
    ],
    button="Draw the map",
    tally=_warn_of_replacing,
)
def draw(play: Play, table: Table, *, size: str, land: str) -> None:
    columns, rows = SIZES[size]
    play.title = f"draws a map of {columns} × {rows} hexes"
    _remove_everything(play)
    hexes = blank_map(columns, rows)
    if land == "rolled":
        dice = play.dice.throw(_SEED_DICE, 20)
        hexes = generate_map(columns, rows, int.from_bytes(die.face for die in dice))
        play.say("The land grows from these dice")
    for record in (Realm(), *hexes.values()):
        record.create(play)


@move(
    "domain.put-away",
    "Put the map away",
    by=By.GM,
    caution="Put away the map, with its sides and its war?",
)
def put_away(play: Play, realm: Realm) -> None:
    play.title = "puts the map away"
    _remove_everything(play)


def _remove_everything(play: Play) -> None:
    for each in Hex.all(play.scene):
        play.set(each, "", holder=None)
    for kind in KINDS:
        for record in kind.all(play.scene):
            play.remove(record, "")


def _paint_inputs(scene: Scene, realm: Realm) -> list[Input]:
    sides = [Option(side.key, side.name) for side in Side.all(scene)]
    holder = Choice("holder", "Held by", options=[*sides, Option(_NOBODY, "Nobody")])
    brushes = [Option(*each) for each in _BRUSHES.items()]
    return [
        Text("hexes", "Hexes", longest=500, hint="Tap them on the map, or type them."),
        Choice(
            "brush",
            "Paint with",
            options=[*brushes, Option("holder", "Holder", inputs=[holder])],
            initial=Terrain.FOREST.value,
            spread=True,
            hint="Road and Castle rub out one that is there.",
        ),
    ]


@move("domain.paint", "Paint the map", by=By.GM, inputs=_paint_inputs, button="Paint")
def paint(play: Play, realm: Realm, *, hexes: str, brush: str, holder: str = "") -> None:
    land = Hex.by_name(play.scene)
    names = list(dict.fromkeys(grid.parse_hexes(hexes, land, field="hexes")))
    if not names:
        raise Refusal("Tap at least one hex.", field="hexes")
    play.title = "paints the map"
    play.say(f"{_BRUSHES.get(brush, 'A new holder')}: {', '.join(names)}")
    for name in names:
        _paint_hex(play, land[name], brush, holder)


def _paint_hex(play: Play, ground: Hex, brush: str, holder: str) -> None:
    if brush in _TOKENS:
        if getattr(ground, brush) >= MOST_IN_A_HEX:
            raise Refusal(f"{ground.name} has {MOST_IN_A_HEX} {brush}, the most.", field="hexes")
        play.add(ground, brush, 1)
    elif brush == "clear":
        clear_tokens(play, ground)
    elif brush in ("road", "castle"):
        play.set(ground, "", to=None, **{brush: not getattr(ground, brush)})
    elif brush == "holder":
        play.set(ground, "", holder=None if holder == _NOBODY else holder)
    else:
        play.set(ground, "", terrain=Terrain(brush))


def clear_tokens(play: Play, ground: Hex) -> None:
    for kind in _TOKENS:
        play.add(ground, kind, -getattr(ground, kind))
