"""The week's march: every army takes a step in turn, until all have stopped."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from characters.rules.scene import Play, Scene
from gmtools.rules.domain.battles import edge
from gmtools.rules.domain.grid import neighbours, read_hexes
from gmtools.rules.domain.maps import scatter
from gmtools.rules.domain.records import (
    Battle,
    Hex,
    Order,
    Realm,
    Side,
    Terrain,
    all_of,
    get,
    hexes_of,
    one_for,
    put,
)
from gmtools.rules.domain.sides import can_march, lose, must_lead
from gmtools.rules.domain.weeks import end_stage, for_this_week, preview_week, waiting_for
from sessions.engine.inputs import Choices, Flag, Text
from sessions.engine.moves import By, move
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Tone, chance
from sessions.engine.text.wording import budgeted, counted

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


@dataclass
class Army:
    """`fresh` counts the tokens that no conquest has taken up this week."""

    side: Side
    order: Order
    here: str
    ahead: list[str]
    fresh: int
    taken: list[str] = field(default_factory=list)

    def meets(self, other: "Army") -> bool:
        return not other.order.route or (self.order.seeks_battle and other.order.seeks_battle)


def _preview_march(scene: Scene, realm: Realm, choices: Choices) -> str:
    return f"The week passes after the march and any battles. {preview_week(scene)}"


@move(
    "domain.march",
    "Resolve the week",
    on=Realm,
    by=By.GM,
    inputs=for_this_week,
    guards=[can_march, waiting_for],
    button="Reveal every move, and march",
    tally=_preview_march,
)
def march(play: Play, realm: Realm, *, week: str = "") -> None:
    play.title = f"opens the moves of week {realm.week}"
    armies = _mustered(play.scene, realm)
    for army in armies:
        play.say(f"{army.side.name} is to {army.order}")
        play.remove(army.order, "")
    while any(army.ahead for army in armies):
        for army in armies:
            if army.ahead:
                _step(play, army, armies)
    for army in armies:
        _make_camp(play, army)
    end_stage(play)


def _make_camp(play: Play, army: Army) -> None:
    taken = f", having taken {', '.join(army.taken)}" if army.taken else ""
    if army.here != army.side.camp:
        play.set(army.side, f"{army.side.name} reaches {army.here}{taken}", camp=army.here)
    elif taken:
        play.say(f"{army.side.name} returns to {army.here}{taken}")


def _mustered(scene: Scene, realm: Realm) -> list[Army]:
    """A different side has the first step each week."""
    orders = [(get(scene, Side, each.side), each) for each in all_of(scene, Order)]
    armies = [Army(side, it, side.camp, list(it.route), side.tokens) for side, it in orders]
    first = (realm.week - 1) % (len(armies) or 1)
    return armies[first:] + armies[:first]


def _step(play: Play, army: Army, armies: list[Army]) -> None:
    ground = get(play.scene, Hex, army.ahead.pop(0))
    others = [each for each in armies if each is not army and each.here == ground.key]
    if reason := _obstacle(play.scene, army, ground):
        play.say(f"{army.side.name} halts: {reason}")
        army.ahead.clear()
    elif rival := next(filter(army.meets, others), None):
        _join_battle(play, army, rival)
    elif others or _enters(play, army, ground):
        for other in others:
            play.say(f"{army.side.name} and {other.side.name} pass each other in {ground.name}")
        army.here = ground.key
        if army.ahead and _is_held_up(play, army, ground):
            army.ahead.clear()
    else:
        army.ahead.clear()


def _obstacle(scene: Scene, army: Army, ground: Hex) -> str | None:
    if one_for(scene, Battle, ground):
        return f"a battle fills {ground.name}"
    # The GM may have painted over the route since it was written.
    return barrier(scene, army.here, ground.key)


def _join_battle(play: Play, army: Army, rival: Army) -> None:
    army.here = where = rival.here
    army.ahead.clear()
    rival.ahead.clear()
    play.say(f"{army.side.name} meets {rival.side.name} in {where}: battle", Tone.OPEN)
    sides = {"attacker": army.side.key, "defender": rival.side.key}
    put(play, Battle(key=f"battle-{where}", ground=where, **sides))


def _enters(play: Play, army: Army, ground: Hex) -> bool:
    slips_by = bool(ground.bandits and army.ahead) and not _meets_bandits(play, army, ground)
    tokens = defenders(ground, army.side) + (0 if slips_by else ground.bandits)
    if tokens and not _conquers(play, army, ground, tokens):
        return False
    if slips_by:
        return True
    if ground.holder == army.side.key:
        play.add(ground, "bandits", -ground.bandits)
    else:
        scatter(play, ground)
        play.set(ground, "", holder=army.side.key)
        army.taken.append(ground.key)
    return True


def _meets_bandits(play: Play, army: Army, ground: Hex) -> bool:
    verdict = chance(play.dice, x=1, n=6)
    told = "runs into" if verdict.succeeded else "slips past"
    text = f"{army.side.name} {told} the bandits in {ground.name}"
    play.report(verdict, text, stake="Bandits", unwelcome=True)
    return verdict.succeeded


def _conquers(play: Play, army: Army, ground: Hex, tokens: int) -> bool:
    needed = tokens + 1 + (edge(play.dice) if ground.is_stronghold else 0)
    name, working = army.side.name, f"it takes {counted(needed, 'token')}, of {army.fresh} fresh"
    if needed > army.fresh:
        play.say(f"{name} is thrown back from {ground.name}: {working}", Tone.BAD)
        lose(play, army.side, 1)
        return False
    play.say(f"{name} forces {ground.name}: {working}", Tone.GOOD)
    army.fresh -= needed
    return True


def _is_held_up(play: Play, army: Army, ground: Hex) -> bool:
    if ground.terrain not in (Terrain.FORD, Terrain.MOUNTAIN):
        return False
    verdict = chance(play.dice, x=1, n=2)
    told = "is held up by" if verdict.succeeded else "crosses"
    text = f"{army.side.name} {told} the {ground.terrain} in {ground.name}"
    play.report(verdict, text, stake="Held up", unwelcome=True)
    return verdict.succeeded
