"""The GM's moves on the map: drawing it, painting it and putting it away."""

from collections.abc import Sequence

from characters.rules.scene import Play, Scene
from gmtools.rules.domain import wilds
from gmtools.rules.domain.grid import read_hexes
from gmtools.rules.domain.records import (
    KINDS,
    MOST_IN_A_HEX,
    Hex,
    Realm,
    Side,
    Terrain,
    all_of,
    hexes_of,
    put,
    realm_of,
)
from sessions.engine.inputs import Choice, Choices, Input, Option, Text
from sessions.engine.moves import By, move
from sessions.engine.records import Table
from sessions.engine.refusals import Refusal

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


def _what_it_replaces(scene: Scene, table: Table, choices: Choices) -> str:
    return "This replaces the map that you have, and its sides." if realm_of(scene) else ""


@move(
    "domain.draw",
    "New map",
    by=By.GM,
    inputs=[
        Choice(
            "size",
            "Size",
            options=[Option(size, f"{wide} × {tall}") for size, (wide, tall) in SIZES.items()],
            initial="small",
            spread=True,
        ),
        Choice(
            "land",
            "Land",
            options=[Option("rolled", "Generated"), Option("blank", "Blank, to paint")],
            initial="rolled",
            spread=True,
        ),
    ],
    button="Draw the map",
    tally=_what_it_replaces,
)
def draw(play: Play, table: Table, *, size: str, land: str) -> None:
    columns, rows = SIZES[size]
    play.title = f"draws a map of {columns} × {rows} hexes"
    _sweep(play)
    hexes = wilds.blank(columns, rows)
    if land == "rolled":
        dice = play.dice.throw(_SEED_DICE, 20)
        hexes = wilds.grown(columns, rows, int.from_bytes(die.face for die in dice))
        play.say("The land grows from these dice")
    for record in (Realm(), *hexes.values()):
        put(play, record)


@move(
    "domain.put-away",
    "Put the map away",
    on=Realm,
    by=By.GM,
    caution="Put away the map, with its sides and its war?",
)
def put_away(play: Play, realm: Realm) -> None:
    play.title = "puts the map away"
    _sweep(play)


def _sweep(play: Play) -> None:
    for each in all_of(play.scene, Hex):
        play.set(each, "", holder=None)
    for kind in KINDS:
        for record in all_of(play.scene, kind):
            play.remove(record, "")


def _palette(scene: Scene, realm: Realm) -> Sequence[Input]:
    sides = [Option(side.key, side.name) for side in all_of(scene, Side)]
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


@move("domain.paint", "Paint the map", on=Realm, by=By.GM, inputs=_palette, button="Paint")
def paint(play: Play, realm: Realm, *, hexes: str, brush: str, holder: str = "") -> None:
    land = hexes_of(play.scene)
    names = list(dict.fromkeys(read_hexes(hexes, land, field="hexes")))
    if not names:
        raise Refusal("Tap at least one hex.", field="hexes")
    play.title = "paints the map"
    play.say(f"{_BRUSHES.get(brush, 'A new holder')}: {', '.join(names)}")
    for name in names:
        _daub(play, land[name], brush, holder)


def _daub(play: Play, ground: Hex, brush: str, holder: str) -> None:
    if brush in _TOKENS:
        if getattr(ground, brush) >= MOST_IN_A_HEX:
            raise Refusal(f"{ground.name} has {MOST_IN_A_HEX} {brush}, the most.", field="hexes")
        play.add(ground, brush, 1)
    elif brush == "clear":
        scatter(play, ground)
    elif brush in ("road", "castle"):
        play.set(ground, "", to=None, **{brush: not getattr(ground, brush)})
    elif brush == "holder":
        play.set(ground, "", holder=None if holder == _NOBODY else holder)
    else:
        play.set(ground, "", terrain=Terrain(brush))


def scatter(play: Play, ground: Hex) -> None:
    for kind in _TOKENS:
        play.add(ground, kind, -getattr(ground, kind))


MOVES = (draw, put_away, paint)
