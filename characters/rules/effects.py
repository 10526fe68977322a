"""Conditions that do something, and the rounds and minutes by which they run out."""

from msgspec.structs import replace

from characters.rules.events import Expired, TimePassed, discard, end_conditions, tell
from characters.rules.rows import Condition
from characters.rules.scene import Play
from characters.rules.sheet import Sheet
from sessions.engine.calendar import moment

ROUNDS_A_MINUTE = 10

# Its bearer throws a failed attack or test again.
ADVANTAGE = "advantage"
# The bearer of the first strikes weak blows, and the bearer of the second takes hard ones.
FEEBLE, FRAIL = "curse-palsy", "curse-glass"


def having(sheet: Sheet, effect: str) -> list[Condition]:
    return sheet.marked(Condition, effect)


def afflict(
    play: Play, key: str, condition: Condition, *, rounds: int = 0, minutes: int | None = None
) -> Condition:
    """Give it to a character for so many of their turns, so many minutes, or until it is ended."""
    fight = play.scene.fight
    timed = replace(
        condition,
        owner=key,
        rounds=rounds,
        began_on=fight.turns_taken if fight else -1,
        ends_at=play.scene.table.from_now(minutes),
    )
    return play.create(timed, ", ".join(filter(None, [f"Gains {timed.name}", timed.time_left])))


def lift(play: Play, key: str, effect: str) -> None:
    if sheet := play.scene.sheets.get(key):
        end_conditions(play, having(sheet, effect))


def count_down(play: Play, key: str) -> None:
    """At the end of its bearer's turn, unless it began in that turn."""
    fight, sheet = play.scene.fight, play.scene.sheets.get(key)
    for condition in sheet.all(Condition) if sheet and fight else ():
        if fight and condition.began_on != fight.turns_taken:
            _wear_down(play, condition, 1)


def pass_time(play: Play, minutes: int, *, in_rounds: bool = False) -> None:
    """Minutes that were played out `in_rounds` have had their rounds counted already."""
    table = play.scene.table
    now = table.minute + minutes
    play.set(table, f"It is {moment(now)}", minute=now)
    for condition in [each for sheet in play.scene.present for each in sheet.all(Condition)]:
        if condition.ends_at is not None and condition.ends_at <= now:
            _expire(play, condition)
        elif not in_rounds:
            _wear_down(play, condition, minutes * ROUNDS_A_MINUTE)
    tell(play, TimePassed(table.minute, now))


def _wear_down(play: Play, condition: Condition, rounds: int) -> None:
    if 0 < condition.rounds <= rounds:
        _expire(play, condition)
    elif condition.rounds and play.scene.find(condition.key):
        play.add(condition, "rounds", -rounds)


def _expire(play: Play, condition: Condition) -> None:
    # The end of one effect may have taken this one with it, or its bearer.
    if play.scene.find(condition.key):
        discard(play, condition, f"{condition.name} ends")
        tell(play, Expired(condition))
