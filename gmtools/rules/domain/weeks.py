"""The five weeks of a war."""

from characters.rules.conditions import pass_time
from characters.rules.scene import Play, Scene
from gmtools.rules.domain.records import (
    REALM,
    WEEKS,
    Battle,
    Commitment,
    Order,
    Realm,
    Side,
    all_of,
    get,
    holdings,
    one_for,
)
from gmtools.rules.downtime.preview import preview
from sessions.engine.calendar import WEEK
from sessions.engine.inputs import Input, stale_check
from sessions.engine.moves import By, move
from sessions.engine.records import Record
from sessions.engine.rolls import Tone
from sessions.engine.text.wording import counted

CASTLE_POINTS = 3
HOW_TO_WIN = (
    f"A hex is a point, or {CASTLE_POINTS} with a castle. "
    "The most points win, and the larger army breaks a tie."
)


def points(scene: Scene, side: Side) -> int:
    return sum(CASTLE_POINTS if each.castle else 1 for each in holdings(scene, side))


def estate(scene: Scene, side: Side) -> str:
    held = holdings(scene, side)
    hexes = "1 hex" if len(held) == 1 else f"{len(held)} hexes"
    castles = counted(sum(each.castle for each in held), "castle")
    return f"{hexes} with {castles}: {counted(points(scene, side), 'point')}"


def _rank(scene: Scene, side: Side) -> tuple[int, int]:
    return points(scene, side), side.tokens


def standings(scene: Scene) -> list[Side]:
    return sorted(all_of(scene, Side), key=lambda side: _rank(scene, side), reverse=True)


def winners(scene: Scene) -> list[Side]:
    sides = standings(scene)
    return [side for side in sides if _rank(scene, side) == _rank(scene, sides[0])]


def outcome(scene: Scene) -> str:
    best = [side.name for side in winners(scene)]
    if len(best) > 1:
        return f"{' and '.join(best)} share the realm"
    return f"{best[0] if best else 'Nobody'} wins the war"


def decider(scene: Scene) -> str:
    """What parted the first two sides, or failed to."""
    if len(sides := standings(scene)) < 2:
        return ""
    first, second = sides[:2]
    score, army = counted(points(scene, first), "point"), counted(first.tokens, "token")
    if points(scene, first) > points(scene, second):
        return f"{first.name} has {score}, and {second.name} has {points(scene, second)}."
    if first.tokens > second.tokens:
        level = f"{first.name} and {second.name} have {score} each"
        return f"{level}, so the larger army wins: {army} to {second.tokens}."
    return f"Each has {score} and {army}."


def _is_ready(scene: Scene, realm: Realm) -> str | None:
    if realm.week:
        return "The war has begun already."
    return None if all_of(scene, Side) else "Add a side first."


@move("domain.begin", "Begin the war", on=Realm, by=By.GM, guards=[_is_ready])
def begin(play: Play, realm: Realm) -> None:
    play.title = "begins the war"
    play.set(realm, f"Week 1 of {WEEKS}: write your moves", week=1, stage=1)


def sides_in(scene: Scene, battle: Battle) -> tuple[Side, Side]:
    return get(scene, Side, battle.attacker), get(scene, Side, battle.defender)


def seer(scene: Scene, battle: Battle) -> Side | None:
    """The side that sees the other's number. Wizards on both sides blind each other."""
    gifted = [side for side in sides_in(scene, battle) if side.wizards]
    return gifted[0] if len(gifted) == 1 else None


def to_commit(scene: Scene, battle: Battle) -> list[Side]:
    """A seer goes last, or the battle could be fought before it had used what it saw."""
    late = [side for side in sides_in(scene, battle) if not one_for(scene, Commitment, side)]
    return [side for side in late if side != seer(scene, battle)] or late


def awaited(scene: Scene) -> list[Side]:
    """Those who have yet to write a move or, once battle is joined, a number."""
    if battles := all_of(scene, Battle):
        return [side for battle in battles for side in to_commit(scene, battle)]
    return [side for side in all_of(scene, Side) if not one_for(scene, Order, side)]


def waiting_for(scene: Scene, realm: Realm) -> str | None:
    names = ", ".join(side.name for side in awaited(scene))
    return f"Waiting for {names}." if names else None


def for_this_week(scene: Scene, subject: Record) -> list[Input]:
    """So that a form that was opened in one week cannot act on the next."""
    week = get(scene, Realm, REALM).week
    return [stale_check("week", str(week), f"It is now week {week}. Close this, and start again.")]


def preview_week(scene: Scene) -> str:
    """What the calendar will do to the sheets as the week ends."""
    return preview(scene, lambda play: pass_time(play, WEEK))


def end_stage(play: Play) -> None:
    """A week lasts until its battles are fought."""
    realm = get(play.scene, Realm, REALM)
    play.set(realm, "", stage=realm.stage + 1)
    if all_of(play.scene, Battle):
        return
    pass_time(play, WEEK)
    if realm.week < WEEKS:
        play.set(realm, f"Week {realm.week + 1} of {WEEKS}: write your moves", week=realm.week + 1)
        return
    play.set(realm, outcome(play.scene), week=WEEKS + 1)
    for side in standings(play.scene):
        play.say(f"{side.name} holds {estate(play.scene, side)}")
    play.say(f"{outcome(play.scene)}. {decider(play.scene)}".strip(" ."), Tone.GOOD)
