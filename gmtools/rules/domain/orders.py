"""Writing a week's move in secret."""

from collections.abc import Sequence
from itertools import pairwise

from characters.rules.scene import Play, Scene
from gmtools.rules.domain.grid import neighbours, read_hexes
from gmtools.rules.domain.records import Hex, Order, Side, Terrain, hexes_of, put
from gmtools.rules.domain.sides import can_march, must_lead
from gmtools.rules.domain.weeks import for_this_week
from sessions.engine.inputs import Choices, Flag, Text
from sessions.engine.moves import By, move
from sessions.engine.refusals import Refusal
from sessions.engine.text.wording import budgeted

MOVEMENT = 6


def cost(route: Sequence[Hex]) -> int:
    costs = [2 if each.terrain in (Terrain.FOREST, Terrain.SWAMP) else 1 for each in route]
    free = next((paid for paid, each in zip(costs, route, strict=True) if each.road), 0)
    return sum(costs) - free


def barrier(scene: Scene, here: str, step: str) -> str | None:
    """Why an army cannot go straight from one hex to the other."""
    land = hexes_of(scene)
    if step not in neighbours(here, land):
        return f"{step} is not next to {here}"
    return f"{step} is a river with no ford" if land[step].terrain is Terrain.RIVER else None


def defenders(ground: Hex, side: Side) -> int:
    """The tokens, besides bandits, that stand in this side's way."""
    if ground.holder == side.key:
        return 0
    is_mountain = ground.terrain is Terrain.MOUNTAIN
    return ground.knights + ground.wizards + is_mountain + bool(ground.holder)


def _read_route(scene: Scene, side: Side, typed: str) -> list[Hex]:
    land = hexes_of(scene)
    names = read_hexes(typed, land, field="steps")
    names = names[1:] if names[:1] == [side.camp] else names
    for here, step in pairwise([side.camp, *names]):
        if reason := barrier(scene, here, step):
            raise Refusal(f"{reason}.", field="steps")
    return [land[name] for name in names]


def _reckoned(scene: Scene, side: Side, choices: Choices) -> str:
    try:
        route = _read_route(scene, side, choices["steps"])
    except Refusal as refusal:
        return str(refusal)
    if not route:
        return f"The army stands fast in {side.camp}."
    told = f"{budgeted(cost(route), MOVEMENT, 'moves')}."
    met = (defenders(each, side) + each.bandits * (each is route[-1]) for each in route)
    if needed := sum(tokens + 1 for tokens in met if tokens):
        told += f" Conquest takes {needed} or more of its {side.tokens} tokens."
    return told


@move(
    "domain.order",
    "Write a move",
    on=Side,
    by=By.ANYONE,
    inputs=lambda scene, side: [
        Text(
            "steps",
            "Route",
            required=False,
            private=True,
            hint="Tap each hex in turn, or none to stand fast.",
        ),
        Flag("seeks_battle", "Seek battle with armies on the move", private=True),
        *for_this_week(scene, side),
    ],
    guards=[can_march],
    button="Seal the move",
    tally=_reckoned,
)
def write(play: Play, side: Side, *, steps: str, seeks_battle: bool, week: str = "") -> None:
    must_lead(play, side)
    hexes = _read_route(play.scene, side, steps)
    if (spent := cost(hexes)) > MOVEMENT:
        raise Refusal(f"That route costs {spent} moves, and a week has {MOVEMENT}.", field="steps")
    order = Order(
        key=side.seal,
        side=side.key,
        seats=side.seats,
        route=tuple(each.key for each in hexes),
        seeks_battle=seeks_battle,
    )
    play.title = f"seals a move for {side.name}"
    play.say(f"In secret: {order}", to=put(play, order).audience)
