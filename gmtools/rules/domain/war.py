"""The course of a war: its start, the end of each week, and who wins."""

from characters.rules.conditions import pass_time
from characters.rules.scene import Play, Scene
from gmtools.rules.domain.records import REALM, WEEKS, Battle, Order, Realm, Side
from gmtools.rules.downtime.preview import preview
from sessions.engine.calendar import WEEK
from sessions.engine.inputs import Input, stale_check
from sessions.engine.moves import By, move
from sessions.engine.records import Record
from sessions.engine.rolls import Tone
from sessions.engine.text import counted

CASTLE_POINTS = 3
HOW_TO_WIN = (
    f"A hex is a point, or {CASTLE_POINTS} with a castle. "
    "The most points win, and the larger army breaks a tie."
)


def _points(scene: Scene, side: Side) -> int:
    return sum(CASTLE_POINTS if each.castle else 1 for each in side.holdings(scene))


def describe_holdings(scene: Scene, side: Side) -> str:
    held = side.holdings(scene)
    hexes = "1 hex" if len(held) == 1 else f"{len(held)} hexes"
    castles = counted(sum(each.castle for each in held), "castle")
    return f"{hexes} with {castles}: {counted(_points(scene, side), 'point')}"


def _rank(scene: Scene, side: Side) -> tuple[int, int]:
    return _points(scene, side), side.tokens


def standings(scene: Scene) -> list[Side]:
    return sorted(Side.all(scene), key=lambda side: _rank(scene, side), reverse=True)


def winners(scene: Scene) -> list[Side]:
    sides = standings(scene)
    return [side for side in sides if _rank(scene, side) == _rank(scene, sides[0])]


def outcome(scene: Scene) -> str:
    best = [side.name for side in winners(scene)]
    if len(best) > 1:
        return f"{' and '.join(best)} share the realm"
    return f"{best[0] if best else 'Nobody'} wins the war"


def describe_margin(scene: Scene) -> str:
    """Say what put the first side ahead of the second, or that nothing did."""
    if len(sides := standings(scene)) < 2:
        return ""
    first, second = sides[:2]
    score, army = counted(_points(scene, first), "point"), counted(first.tokens, "token")
    if _points(scene, first) > _points(scene, second):
        return f"{first.name} has {score}, and {second.name} has {_points(scene, second)}."
    if first.tokens > second.tokens:
        level = f"{first.name} and {second.name} have {score} each"
        return f"{level}, so the larger army wins: {army} to {second.tokens}."
    return f"Each has {score} and {army}."


def _is_ready(scene: Scene, realm: Realm) -> str | None:
    if realm.week:
        return "The war has begun already."
    return None if Side.all(scene) else "Add a side first."


@move("domain.begin", "Begin the war", by=By.GM, guards=[_is_ready])
def begin(play: Play, realm: Realm) -> None:
    play.title = "begins the war"
    play.set(realm, f"Week 1 of {WEEKS}: write your moves", week=1, stage=1)


def awaited_sides(scene: Scene) -> list[Side]:
    """Return the sides that have yet to write an order or, in a battle, to commit."""
    if battles := Battle.all(scene):
        return [side for battle in battles for side in battle.to_commit(scene)]
    return [side for side in Side.all(scene) if not Order.of(scene, side)]


def waiting_for(scene: Scene, realm: Realm) -> str | None:
    """Name the sides that are still awaited, if any. It also serves as the march's guard."""
    names = ", ".join(side.name for side in awaited_sides(scene))
    return f"Waiting for {names}." if names else None


def week_check(scene: Scene, subject: Record) -> list[Input]:
    """Return a hidden input that refuses a form that was opened in an earlier week."""
    week = Realm.get(scene, REALM).week
    return [stale_check("week", str(week), f"It is now week {week}. Close this, and start again.")]


def preview_week(scene: Scene) -> str:
    """Describe what the calendar will do to the sheets when the week ends."""
    return preview(scene, lambda play: pass_time(play, WEEK))


def end_stage(play: Play) -> None:
    """Finish a march or a battle. If no battle is left, end the week, and perhaps the war."""
    realm = Realm.get(play.scene, REALM)
    play.set(realm, "", stage=realm.stage + 1)
    if Battle.all(play.scene):
        return
    pass_time(play, WEEK)
    if realm.week < WEEKS:
        play.set(realm, f"Week {realm.week + 1} of {WEEKS}: write your moves", week=realm.week + 1)
        return
    play.set(realm, outcome(play.scene), week=WEEKS + 1)
    for side in standings(play.scene):
        play.say(f"{side.name} holds {describe_holdings(play.scene, side)}")
    play.say(f"{outcome(play.scene)}. {describe_margin(play.scene)}".strip(" ."), Tone.GOOD)
