"""Writing each side's order in secret, and then marching every army a step at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from characters.rules.scene import Play, Scene
from gmtools.rules.domain.battles import roll_advantage
from gmtools.rules.domain.grid import neighbours, parse_hexes
from gmtools.rules.domain.maps import clear_tokens
from gmtools.rules.domain.records import Battle, Hex, Order, Realm, Side, Terrain
from gmtools.rules.domain.sides import can_march, lose_tokens, require_leader
from gmtools.rules.domain.war import end_stage, preview_week, waiting_for, week_check
from sessions.engine.inputs import Choices, Flag, Input, Text
from sessions.engine.moves import By, move
from sessions.engine.refusals import Refusal
from sessions.engine.rolls import Tone, chance
from sessions.engine.text import budgeted, counted

MOVEMENT = 6


def _cost(route: Sequence[Hex]) -> int:
    """Return the movement that a route uses. Its first hex with a road is free."""
    costs = [2 if each.terrain in (Terrain.FOREST, Terrain.SWAMP) else 1 for each in route]
    free = next((paid for paid, each in zip(costs, route, strict=True) if each.road), 0)
    return sum(costs) - free


def _barrier(scene: Scene, here: str, step: str) -> str | None:
    """Return why an army cannot go straight from one hex to the other, if it cannot."""
    land = Hex.by_name(scene)
    if step not in neighbours(here, land):
        return f"{step} is not next to {here}"
    return f"{step} is a river with no ford" if land[step].terrain is Terrain.RIVER else None


def _defenders(ground: Hex, side: Side) -> int:
    """Count the tokens, besides bandits, that stand in this side's way."""
    if ground.holder == side.key:
        return 0
    is_mountain = ground.terrain is Terrain.MOUNTAIN
    return ground.knights + ground.wizards + is_mountain + bool(ground.holder)


def _parse_route(scene: Scene, side: Side, typed: str) -> list[Hex]:
    land = Hex.by_name(scene)
    names = parse_hexes(typed, land, field="steps")
    names = names[1:] if names[:1] == [side.camp] else names
    for here, step in pairwise([side.camp, *names]):
        if reason := _barrier(scene, here, step):
            raise Refusal(f"{reason}.", field="steps")
    return [land[name] for name in names]


def _preview_order(scene: Scene, side: Side, choices: Choices) -> str:
    try:
        route = _parse_route(scene, side, choices["steps"])
    except Refusal as refusal:
        return str(refusal)
    if not route:
        return f"The army stands fast in {side.camp}."
    words = f"{budgeted(_cost(route), MOVEMENT, 'moves')}."
    met = (_defenders(each, side) + each.bandits * (each is route[-1]) for each in route)
    if needed := sum(tokens + 1 for tokens in met if tokens):
        words += f" Conquest takes {needed} or more of its {side.tokens} tokens."
    return words


def _order_inputs(scene: Scene, side: Side) -> list[Input]:
    hint = "Tap each hex in turn, or none to stand fast."
    return [
        Text("steps", "Route", required=False, private=True, hint=hint),
        Flag("seeks_battle", "Seek battle with armies on the move", private=True),
        *week_check(scene, side),
    ]


@move(
    "domain.order",
    "Write a move",
    by=By.ANYONE,
    inputs=_order_inputs,
    guards=[can_march],
    button="Seal the move",
    tally=_preview_order,
)
def write_order(play: Play, side: Side, *, steps: str, seeks_battle: bool, week: str = "") -> None:
    require_leader(play, side)
    hexes = _parse_route(play.scene, side, steps)
    if (spent := _cost(hexes)) > MOVEMENT:
        raise Refusal(f"That route costs {spent} moves, and a week has {MOVEMENT}.", field="steps")
    order = Order(
        key=side.order_key,
        side=side.key,
        seats=side.seats,
        route=tuple(each.key for each in hexes),
        seeks_battle=seeks_battle,
    )
    play.title = f"seals a move for {side.name}"
    play.say(f"In secret: {order}", to=order.create(play).audience)


@dataclass
class Army:
    """A side's army during the week's march."""

    side: Side
    order: Order
    here: str
    ahead: list[str]  # The rest of its route.
    fresh: int  # The tokens that no conquest has used this week.
    taken: list[str] = field(default_factory=list)

    def meets(self, other: "Army") -> bool:
        """Return whether they fight: the other is standing fast, or both seek battle."""
        return not other.order.route or (self.order.seeks_battle and other.order.seeks_battle)


def _preview_march(scene: Scene, realm: Realm, choices: Choices) -> str:
    return f"The week passes after the march and any battles. {preview_week(scene)}"


@move(
    "domain.march",
    "Resolve the week",
    by=By.GM,
    inputs=week_check,
    guards=[can_march, waiting_for],
    button="Reveal every move, and march",
    tally=_preview_march,
)
def march(play: Play, realm: Realm, *, week: str = "") -> None:
    play.title = f"opens the moves of week {realm.week}"
    armies = _armies_in_order(play.scene, realm)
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


def _armies_in_order(scene: Scene, realm: Realm) -> list[Army]:
    """Return the armies in the order that they step in. A different one leads each week."""
    orders = [(Side.get(scene, each.side), each) for each in Order.all(scene)]
    armies = [Army(side, it, side.camp, list(it.route), side.tokens) for side, it in orders]
    first = (realm.week - 1) % (len(armies) or 1)
    return armies[first:] + armies[:first]


def _step(play: Play, army: Army, armies: list[Army]) -> None:
    ground = Hex.get(play.scene, army.ahead.pop(0))
    others = [each for each in armies if each is not army and each.here == ground.key]
    battle = Battle.of(play.scene, ground) and f"a battle fills {ground.name}"
    # The GM may have painted over the route since it was written.
    if reason := battle or _barrier(play.scene, army.here, ground.key):
        play.say(f"{army.side.name} halts: {reason}")
        army.ahead.clear()
    elif rival := next(filter(army.meets, others), None):
        _start_battle(play, army, rival)
    elif others or _try_to_enter(play, army, ground):
        for other in others:
            play.say(f"{army.side.name} and {other.side.name} pass each other in {ground.name}")
        army.here = ground.key
        if army.ahead and _roll_for_delay(play, army, ground):
            army.ahead.clear()
    else:
        army.ahead.clear()


def _start_battle(play: Play, army: Army, rival: Army) -> None:
    army.here = where = rival.here
    army.ahead.clear()
    rival.ahead.clear()
    play.say(f"{army.side.name} meets {rival.side.name} in {where}: battle", Tone.OPEN)
    sides = {"attacker": army.side.key, "defender": rival.side.key}
    Battle(key=f"battle-{where}", ground=where, **sides).create(play)


def _try_to_enter(play: Play, army: Army, ground: Hex) -> bool:
    """Fight for the hex if need be, and return whether the army gets in."""
    slips_by = bool(ground.bandits and army.ahead) and not _roll_for_bandits(play, army, ground)
    tokens = _defenders(ground, army.side) + (0 if slips_by else ground.bandits)
    if tokens and not _try_to_conquer(play, army, ground, tokens):
        return False
    if slips_by:
        return True
    if ground.holder == army.side.key:
        play.add(ground, "bandits", -ground.bandits)
    else:
        clear_tokens(play, ground)
        play.set(ground, "", holder=army.side.key)
        army.taken.append(ground.key)
    return True


def _roll_for_bandits(play: Play, army: Army, ground: Hex) -> bool:
    verdict = chance(play.dice, x=1, n=6)
    words = "runs into" if verdict.succeeded else "slips past"
    headline = f"{army.side.name} {words} the bandits in {ground.name}"
    text = f"rolled {verdict.throw} for bandits, a chance of 1 in 6"
    play.report(verdict, text, headline=headline, stake="Bandits", unwelcome=True)
    return verdict.succeeded


def _try_to_conquer(play: Play, army: Army, ground: Hex, tokens: int) -> bool:
    needed = tokens + 1 + (roll_advantage(play.dice) if ground.is_stronghold else 0)
    name, working = army.side.name, f"it takes {counted(needed, 'token')}, of {army.fresh} fresh"
    if needed > army.fresh:
        play.say(f"{name} is thrown back from {ground.name}: {working}", Tone.BAD)
        lose_tokens(play, army.side, 1)
        return False
    play.say(f"{name} forces {ground.name}: {working}", Tone.GOOD)
    army.fresh -= needed
    return True


def _roll_for_delay(play: Play, army: Army, ground: Hex) -> bool:
    if ground.terrain not in (Terrain.FORD, Terrain.MOUNTAIN):
        return False
    verdict = chance(play.dice, x=1, n=2)
    words = "is held up by" if verdict.succeeded else "crosses"
    headline = f"{army.side.name} {words} the {ground.terrain} in {ground.name}"
    text = f"rolled {verdict.throw} for a delay, a chance of 1 in 2"
    play.report(verdict, text, headline=headline, stake="Held up", unwelcome=True)
    return verdict.succeeded
