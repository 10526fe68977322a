"""The week's march: every army takes a step in turn, until all have stopped."""

from dataclasses import dataclass, field

from characters.rules.scene import Play, Scene
from gmtools.rules.domain.battles import edge
from gmtools.rules.domain.maps import scatter
from gmtools.rules.domain.orders import barrier, defenders
from gmtools.rules.domain.records import (
    Battle,
    Hex,
    Order,
    Realm,
    Side,
    Terrain,
    all_of,
    get,
    one_for,
    put,
)
from gmtools.rules.domain.sides import can_march, lose
from gmtools.rules.domain.weeks import end_stage, for_this_week, preview_week, waiting_for
from sessions.engine.inputs import Choices
from sessions.engine.moves import By, move
from sessions.engine.rolls import Tone, chance
from sessions.engine.text.wording import counted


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


def _what_follows(scene: Scene, realm: Realm, choices: Choices) -> str:
    return f"The week passes after the march and any battles. {preview_week(scene)}"


@move(
    "domain.march",
    "Resolve the week",
    on=Realm,
    by=By.GM,
    inputs=for_this_week,
    guards=[can_march, waiting_for],
    button="Reveal every move, and march",
    tally=_what_follows,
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
