"""Who holds what, and who wins a war by it."""

from characters.rules.scene import Scene
from gmtools.rules.domain.records import Side, all_of, holdings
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
